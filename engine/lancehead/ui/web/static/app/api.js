// Talks to the server. Addresses are relative, so each carries the token that this page's own address has.

const STOPPED = "Lancehead is not answering. Run lancehead board again, and open the address that it prints.";
const LEAVING_MILLISECONDS = 1500;

// Firefox fails the requests of a page that is being left, which is nothing to tell of.
async function lost(signal) {
  signal?.throwIfAborted();
  await pause(LEAVING_MILLISECONDS, signal);
  throw new Error(STOPPED);
}

async function request(method, path, content, signal) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  const response = await fetch(`api/${path}`, { method, signal, body }).catch(() => lost(signal));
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
  const read = () => reader.read().catch(() => lost(signal));
  let rest = "";
  for (let chunk = await read(); !chunk.done; chunk = await read()) {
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
