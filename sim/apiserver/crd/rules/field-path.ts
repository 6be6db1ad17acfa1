import { own } from '../../../../core/objects/json/fields.js'
import { type JsonSchema, childPath, valuesOf } from '../values/json-schema.js'

const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]/gy
const [LETTERS, MEANINGS] = ["abfnrtv'\\", "\x07\b\f\n\r\t\v'\\"]

/** A rule's `fieldPath`, such as `.limits['cpu']`, as errors write it, if it leads anywhere in the schema. */
export function resolveFieldPath(root: JsonSchema, written: string): string | undefined {
  let [schema, path, length]: [JsonSchema | undefined, string, number] = [root, '', 0]
  for (const [step, plain, quoted = ''] of written.matchAll(STEP)) {
    const key =
      plain ?? quoted.replace(/\\(.)/g, (_, letter: string) => MEANINGS.charAt(LETTERS.indexOf(letter)))
    if (!schema) return undefined
    path = schema.properties ? childPath(path, key) : `${path}[${key}]`
    schema = schema.properties
      ? own(schema.properties, key)
      : schema.additionalProperties === undefined
        ? undefined
        : (valuesOf(schema) ?? {})
    length += step.length
  }
  return schema && length === written.length ? path : undefined
}
