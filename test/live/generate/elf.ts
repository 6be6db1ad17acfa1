import { readFileSync } from 'node:fs'

export interface Section {
  readonly address: number
  readonly offset: number
  readonly size: number
}

/** A 64-bit little-endian ELF executable, as it would lie in memory at its preferred address. */
export interface Executable {
  readonly bytes: Buffer
  readonly sections: ReadonlyMap<string, Section>
  offsetOf(address: number): number
  /** The 64-bit number at an offset in the file. */
  word(offset: number): number
}

const SECTION_RELOCATIONS = 4
const SECTION_WITHOUT_BYTES = 8
const FLAG_LOADED = 2
/** R_X86_64_RELATIVE and R_AARCH64_RELATIVE. */
const relativeRelocations = new Set([8, 1027])

export function readExecutable(path: string): Executable {
  const bytes = readFileSync(path)
  if (bytes.toString('latin1', 0, 6) !== '\x7fELF\x02\x01') {
    throw new Error(`${path} is not a 64-bit little-endian ELF file. Use a Linux build for amd64 or arm64.`)
  }
  const word = (offset: number) => bytes.readUInt32LE(offset) + bytes.readUInt32LE(offset + 4) * 2 ** 32
  const headers = Array.from({ length: bytes.readUInt16LE(60) }, (_, index) => {
    const at = word(40) + index * bytes.readUInt16LE(58)
    const type = bytes.readUInt32LE(at + 4)
    const loaded = (word(at + 8) & FLAG_LOADED) !== 0 && type !== SECTION_WITHOUT_BYTES
    return {
      name: bytes.readUInt32LE(at),
      type,
      loaded,
      address: word(at + 16),
      offset: word(at + 24),
      size: word(at + 32),
    }
  })
  const names = headers[bytes.readUInt16LE(62)]!.offset
  const nameAt = (start: number) => bytes.toString('latin1', start, bytes.indexOf(0, start))
  const loaded = headers.filter((header) => header.loaded)

  function offsetOf(address: number): number {
    const section = loaded.find(
      (header) => address >= header.address && address < header.address + header.size,
    )
    if (!section) throw new Error(`${path} holds nothing at address 0x${address.toString(16)}`)
    return address - section.address + section.offset
  }

  // A position-independent build leaves its pointers for the loader to fill in.
  for (const { offset, size } of headers.filter(({ type }) => type === SECTION_RELOCATIONS)) {
    for (let at = offset; at < offset + size; at += 24) {
      if (!relativeRelocations.has(bytes.readUInt32LE(at + 8))) continue
      bytes.writeBigUInt64LE(bytes.readBigUInt64LE(at + 16), offsetOf(word(at)))
    }
  }
  return {
    bytes,
    word,
    offsetOf,
    sections: new Map(loaded.map((header) => [nameAt(names + header.name), header])),
  }
}
