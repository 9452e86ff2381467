// Talks to the server. Addresses are relative, so each carries the token that this page's own address has.

const STOPPED = "Lancehead is not answering. Run lancehead board again, and open the address that it prints.";

async function request(method, path, body, signal) {
  const isRaw = body === undefined || body instanceof Blob;
  const response = await fetch(`api/${path}`, { method, signal, body: isRaw ? body : JSON.stringify(body) }).catch((error) => {
    throw signal?.aborted ? error : new Error(STOPPED);
  });
  if (response.ok) return response;
  if (response.status === 403) throw new Error(STOPPED); // a later run has this port, with another token
  const text = await response.text();
  throw new Error(text.startsWith("{") ? JSON.parse(text).error : text);
}

const json = async (...parts) => (await request(...parts)).json();

export const get = (path, signal) => json("GET", path, undefined, signal);
export const post = (path, body, signal) => json("POST", path, body, signal);
export const put = (path, body) => json("PUT", path, body);
export const remove = (path) => json("DELETE", path);

// Yields each line of JSON as it arrives. Aborting the signal ends the server's work too.
export async function* stream(path, body, signal) {
  const reader = (await request("POST", path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const line of lines) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

// Rejects if the signal is aborted meanwhile, which ends whatever was waiting.
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

// Hands out signals, and aborts each when the next is asked for or `outer` is aborted.
export function succession(outer) {
  let controller = null;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return AbortSignal.any([outer, controller.signal]);
  };
}
