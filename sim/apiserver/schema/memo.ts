import { isContainer } from '../../../core/objects/json/fields.js'
import { parseJson, stringifyJson } from '../../../core/objects/json/json-text.js'

const CAPACITY = 256

let last: { readonly input: unknown; readonly json: string } | undefined

/** One write asks several functions about the same frozen spec, which is then printed once. */
function jsonOf(input: unknown): string {
  if (last && last.input === input) return last.json
  const json = stringifyJson(input)
  if (Object.isFrozen(input)) last = { input, json }
  return json
}

/** Remembers a pure function by its argument's JSON, since many servers install the same definition. */
export function memoisedByJson<Input, Output>(compute: (input: Input) => Output): (input: Input) => Output {
  const results = new Map<string, Output>()
  const ofFrozen = new WeakMap<object, Output>()
  const recall = (input: Input): Output => {
    const key = jsonOf(input)
    if (results.has(key)) return results.get(key) as Output
    // A private copy, so that no result is tied to an object that its caller may still change.
    const result = compute(parseJson(key) as Input)
    if (results.size >= CAPACITY) results.delete(results.keys().next().value ?? '')
    results.set(key, result)
    return result
  }
  return (input) => {
    if (!isContainer(input) || !Object.isFrozen(input)) return recall(input)
    if (!ofFrozen.has(input)) ofFrozen.set(input, recall(input))
    return ofFrozen.get(input) as Output
  }
}
