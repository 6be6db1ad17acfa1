import { badRequest, type Refusal } from '../../../sim/apiserver/contract/refusal.js'

/** A varint, or the bytes of anything else. */
export type WireValue = bigint | Buffer
/** The values of each field number, in order. */
export type Message = ReadonlyMap<number, readonly WireValue[]>

const VARINT = 0
const DELIMITED = 2
const FIXED_SIZES = new Map([
  [1, 8],
  [5, 4],
])

export const malformed = (cause: string): Refusal => badRequest(`the body is not valid protobuf: ${cause}`)

class Reader {
  private at = 0

  constructor(private readonly bytes: Buffer) {}

  hasMore(): boolean {
    return this.at < this.bytes.length
  }

  varint(): bigint {
    let value = 0n
    for (let shift = 0n; shift < 70n; shift += 7n) {
      const byte = this.bytes[this.at++]
      if (byte === undefined) break
      value |= BigInt(byte & 0x7f) << shift
      if (byte < 0x80) return value
    }
    throw malformed('a number does not end')
  }

  take(size: number): Buffer {
    if (size > this.bytes.length - this.at) throw malformed('a field runs past the end')
    return this.bytes.subarray(this.at, (this.at += size))
  }
}

export function bytesOf(value: WireValue | undefined): Buffer {
  if (typeof value === 'bigint') throw malformed('a number stands where bytes are expected')
  return value ?? Buffer.alloc(0)
}

export function signedOf(value: WireValue | undefined = 0n): bigint {
  if (typeof value !== 'bigint') throw malformed('bytes stand where a number is expected')
  return BigInt.asIntN(64, value)
}

export const integerOf = (value: WireValue | undefined): number => Number(signedOf(value))

/** Repeated numbers may come packed into one field. */
export function unpack(value: WireValue): readonly WireValue[] {
  if (typeof value === 'bigint') return [value]
  const values: bigint[] = []
  for (const reader = new Reader(value); reader.hasMore();) values.push(reader.varint())
  return values
}

export function messageOf(value: WireValue | undefined): Message {
  const fields = new Map<number, WireValue[]>()
  for (const reader = new Reader(bytesOf(value)); reader.hasMore();) {
    const key = Number(reader.varint())
    const [number, wireType] = [Math.floor(key / 8), key % 8]
    const size = wireType === DELIMITED ? Number(reader.varint()) : FIXED_SIZES.get(wireType)
    if (size === undefined && wireType !== VARINT) throw malformed(`the wire type ${wireType} is unknown`)
    const values = fields.get(number) ?? []
    values.push(size === undefined ? reader.varint() : reader.take(size))
    fields.set(number, values)
  }
  return fields
}

/** Of a field that is not repeated, the last value counts. */
export const last = (message: Message, number: number): WireValue | undefined => message.get(number)?.at(-1)
