"""Finds one value in a compressed Syzygy stream, without unpacking the others.

The stream was compressed twice. First, frequent pairs of neighbours were replaced by new symbols, again and again, so
each symbol is a binary tree with values as leaves. Then the symbols were Huffman-coded into blocks of one size.
"""

from lancehead.compiled.jit import compiled, entry, inline
from lancehead.compiled.tablebase.records import DAMAGED, MAX_CODE_BITS, Mapping, Stream, read

SIGNPOST_BYTES, BLOCK_LENGTH_BYTES, PAIR_BYTES = 6, 2, 3
_HALF_BITS = 12  # a pair is two symbols of this width
_LEAF = (1 << _HALF_BITS) - 1  # as the right half, it says that the left half is a value
_LONGEST_SYMBOL = 256
_LONGEST_WALK = 1 << 16  # in blocks; sound files need a few dozen


@compiled
def value_at(mapping: Mapping, stream: Stream, index: int) -> int:
    """Blocks hold varying numbers of values, so start from the nearest signpost and walk to the right block."""
    if stream.is_constant:
        return stream.constant
    span = 1 << stream.signpost_shift
    signpost = read(mapping, stream.signposts_at + SIGNPOST_BYTES * (index >> stream.signpost_shift), SIGNPOST_BYTES)
    if signpost == DAMAGED:
        return DAMAGED
    block = signpost & 0xFFFFFFFF
    skip = (signpost >> 32) + (index & span - 1) - span // 2  # a signpost locates the middle value of its span

    for _ in range(_LONGEST_WALK):
        length = _block_length(mapping, stream, block - 1 if skip < 0 else block)
        if length == 0:
            break
        if skip < 0:
            block, skip = block - 1, skip + length
        elif skip >= length:
            block, skip = block + 1, skip - length
        else:
            return _value_in_block(mapping, stream, block, skip) if block < stream.block_count else DAMAGED
    return DAMAGED


@inline
def _block_length(mapping: Mapping, stream: Stream, block: int) -> int:
    """In values, or 0 if there is no such block."""
    if block < 0 or block >= stream.listed_blocks:
        return 0
    return read(mapping, stream.block_lengths_at + BLOCK_LENGTH_BYTES * block, BLOCK_LENGTH_BYTES) + 1


@inline
def _value_in_block(mapping: Mapping, stream: Stream, block: int, skip: int) -> int:
    """The code is canonical: codes of one length are consecutive numbers, and longer codes are lower."""
    start, bits_read = stream.blocks_at + (block << stream.block_shift), 0
    while bits_read < 8 << stream.block_shift:
        ahead = read(mapping, start + (bits_read >> 3), 5, big_endian=True)
        if ahead == DAMAGED:
            break
        code = ahead >> 8 - (bits_read & 7) & (1 << MAX_CODE_BITS) - 1
        length = stream.shortest_code
        while length < MAX_CODE_BITS and code < stream.lowest_codes[length]:
            length += 1
        symbol = stream.lowest_symbols[length] + (code - stream.lowest_codes[length] >> MAX_CODE_BITS - length)
        if not _is_symbol(stream, symbol):
            break
        if skip < stream.symbol_lengths[symbol]:
            return _value_in_symbol(mapping, stream, symbol, skip)
        skip -= stream.symbol_lengths[symbol]
        bits_read += length
    return DAMAGED


@inline
def _value_in_symbol(mapping: Mapping, stream: Stream, symbol: int, skip: int) -> int:
    for _ in range(_LONGEST_SYMBOL):
        pair = _pair(mapping, stream, symbol)
        left, right = pair & _LEAF, pair >> _HALF_BITS
        if right == _LEAF:
            return left
        if not (_is_symbol(stream, left) and _is_symbol(stream, right)):
            break
        if skip < stream.symbol_lengths[left]:
            symbol = left
        else:
            symbol, skip = right, skip - stream.symbol_lengths[left]
    return DAMAGED


@inline
def _is_symbol(stream: Stream, symbol: int) -> bool:
    return symbol >= 0 and symbol < stream.symbol_count


@inline
def _pair(mapping: Mapping, stream: Stream, symbol: int) -> int:
    """A failed read has a negative right half, which is no symbol."""
    return read(mapping, stream.pairs_at + PAIR_BYTES * symbol, PAIR_BYTES)


@entry
def measure_symbols(mapping: Mapping, stream: Stream) -> bool:
    """Fill in the zeroed `symbol_lengths`, before any probe. False if the symbols are not sound trees."""
    for symbol in range(stream.symbol_count):  # noqa: SIM110 (numba has no `all`)
        if not _measure(mapping, stream, symbol, 0):
            return False
    return True


@compiled
def _measure(mapping: Mapping, stream: Stream, symbol: int, depth: int) -> bool:
    if not _is_symbol(stream, symbol) or depth > _LONGEST_SYMBOL:  # that deep, the symbol contains itself
        return False
    if stream.symbol_lengths[symbol] == 0:
        pair = _pair(mapping, stream, symbol)
        left, right = pair & _LEAF, pair >> _HALF_BITS
        if right == _LEAF:
            stream.symbol_lengths[symbol] = 1
        elif _measure(mapping, stream, left, depth + 1) and _measure(mapping, stream, right, depth + 1):
            stream.symbol_lengths[symbol] = stream.symbol_lengths[left] + stream.symbol_lengths[right]
        else:
            return False
    return stream.symbol_lengths[symbol] <= _LONGEST_SYMBOL
