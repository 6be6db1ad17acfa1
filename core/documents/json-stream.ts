import { MAX_DEPTH } from './syntax/tree.js'
import { parseJson, endOfString } from '../objects/json/json-text.js'

interface JsonDocument {
  readonly value: unknown
  readonly start: number
  readonly end: number
}

/**
 * The objects of a text that is nothing but JSON objects, one after another as `jq` prints them.
 * Anything else gives undefined, and is left to the YAML parser, which can say what is wrong.
 */
export function parseJsonStream(text: string): readonly JsonDocument[] | undefined {
  const documents: JsonDocument[] = []
  let [start, depth] = [0, 0]
  for (let index = 0; index < text.length; index++) {
    const char = text.charAt(index)
    if (depth === 0 && char !== '{' && char.trim() !== '') return undefined
    if (char === '"') index = endOfString(text, index)
    else if ((char === '{' || char === '[') && ++depth > MAX_DEPTH) return undefined
    else if ((char === '}' || char === ']') && --depth === 0) {
      try {
        documents.push({ value: parseJson(text.slice(start, index + 1)), start, end: index + 1 })
      } catch {
        return undefined
      }
      start = index + 1
    }
  }
  return depth === 0 ? documents : undefined
}
