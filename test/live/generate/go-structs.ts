import { type Executable, readExecutable } from './elf.js'

/** A field of a Go struct, as `encoding/json` sees it. */
export interface GoField {
  readonly name: string
  readonly pointer: boolean
  readonly omit: 'never' | 'empty' | 'zero'
  /** Such as `v1.ResourceList` or `*int32`. */
  readonly typeName: string
  /** Its protobuf number, after those of the embedded structs around it. Empty if protobuf leaves it out. */
  readonly numbers: readonly number[]
}

/** The fields of the struct with an OpenAPI name, with those of embedded structs in their place. */
export type GoStructs = (openApiName: string) => readonly GoField[] | undefined

// Every Go program carries descriptions of its types for reflection. These are byte offsets into them, as
// laid out on 64-bit machines since Go 1.19.
const type = { flags: 20, kind: 23, name: 40 }
const struct = { fields: 56, fieldCount: 64, packagePath: 80, namedSize: 96 }
const field = { name: 0, type: 8, size: 24 }
const kinds = { mask: 31, pointer: 22, struct: 25 }
const typeFlags = { hasPackage: 1, extraStar: 2 }
const nameFlags = { exported: 1, tagged: 2, embedded: 8 }

interface TypeData extends Executable {
  /** The offset in the file from which names are counted. */
  readonly base: number
}

/** Reads what OpenAPI does not tell, from the executable itself: which fields are pointers or omitted. */
export function readGoStructs(path: string): GoStructs {
  const executable = readExecutable(path)
  const section = executable.sections.get('.data.rel.ro') ?? executable.sections.get('.rodata')
  if (!section) throw new Error(`${path} has no section with Go's type descriptions`)
  const data = { ...executable, base: section.offset }
  const offsets = new Map<string, number>()
  for (let at = section.offset; at + struct.namedSize <= section.offset + section.size; at += 8) {
    if (!isNamedStruct(data, at, at - section.offset + section.address)) continue
    const packagePath = readName(data, data.base + data.bytes.readInt32LE(at + struct.packagePath)).text
    offsets.set(openApiName(packagePath, typeName(data, at)), at)
  }
  return (name) => (offsets.has(name) ? fieldsOf(data, offsets.get(name)!) : undefined)
}

/** Nothing lists all structs, but each is recognised by its pointer to the fields right behind it. */
const isNamedStruct = (data: TypeData, at: number, address: number) =>
  kindOf(data, at) === kinds.struct &&
  (data.bytes[at + type.flags]! & typeFlags.hasPackage) !== 0 &&
  data.word(at + struct.fields) === address + struct.namedSize

const kindOf = (data: TypeData, at: number) => data.bytes[at + type.kind]! & kinds.mask

/** `k8s.io/api/core/v1` and `v1.Pod` make `io.k8s.api.core.v1.Pod`. */
function openApiName(packagePath: string, name: string): string {
  const [host = '', ...folders] = packagePath.split('/')
  return [...host.split('.').reverse(), ...folders, name.slice(name.indexOf('.') + 1)].join('.')
}

function typeName(data: TypeData, at: number): string {
  const { text } = readName(data, data.base + data.bytes.readInt32LE(at + type.name))
  return data.bytes[at + type.flags]! & typeFlags.extraStar ? text.slice(1) : text
}

function fieldsOf(data: TypeData, at: number): GoField[] {
  return Array.from({ length: data.word(at + struct.fieldCount) }).flatMap((_, index) => {
    const entry = at + struct.namedSize + index * field.size
    const { text, tag, flags } = readName(data, data.offsetOf(data.word(entry + field.name)))
    const fieldType = data.offsetOf(data.word(entry + field.type))
    const [name, ...options] = (/(?:^| )json:"([^"]*)"/.exec(tag)?.[1] ?? '').split(',')
    const number = Number(/(?:^| )protobuf:"\w+,(\d+)/.exec(tag)?.[1])
    if (!name && flags & nameFlags.embedded && kindOf(data, fieldType) === kinds.struct) {
      return fieldsOf(data, fieldType).map((inner) => ({
        ...inner,
        numbers: number && inner.numbers.length > 0 ? [number, ...inner.numbers] : [],
      }))
    }
    if (name === '-' || !(flags & nameFlags.exported)) return []
    return {
      name: name || text,
      pointer: kindOf(data, fieldType) === kinds.pointer,
      omit: options.includes('omitzero') ? 'zero' : options.includes('omitempty') ? 'empty' : 'never',
      typeName: typeName(data, fieldType),
      numbers: number ? [number] : [],
    }
  })
}

/** A byte of flags, then the name and perhaps a tag, each behind its length. */
function readName({ bytes }: TypeData, start: number): { flags: number; text: string; tag: string } {
  const flags = bytes[start]!
  let at = start + 1
  function readText(): string {
    let length = 0
    for (let shift = 0, more = true; more; shift += 7, at++) {
      length |= (bytes[at]! & 0x7f) << shift
      more = bytes[at]! >= 0x80
    }
    at += length
    return bytes.toString('utf8', at - length, at)
  }
  return { flags, text: readText(), tag: flags & nameFlags.tagged ? readText() : '' }
}
