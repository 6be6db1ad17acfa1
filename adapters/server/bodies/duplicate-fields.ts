import { endOfString, parseJson } from '../../../core/objects/json/json-text.js'

const MAX_REPORTED = 100
/** Deeper bodies are refused by the server anyway. */
const MAX_DEPTH = 1000

/** An open object with its keys and the latest of them, or an open array with its index. */
type Level = { readonly keys: Set<string>; key: string | undefined } | { index: number }

const pathOf = (levels: readonly Level[]): string =>
  levels
    .map((level) => ('index' in level ? `[${level.index}]` : `.${level.key}`))
    .join('')
    .replace(/^\./, '')

/** The paths of repeated keys in valid JSON, which `JSON.parse` passes over in silence. */
export function duplicateFields(json: string): readonly string[] {
  const found = new Set<string>()
  const levels: Level[] = []
  for (
    let at = 0, repeats = 0;
    at < json.length && repeats < MAX_REPORTED && levels.length < MAX_DEPTH;
    at++
  ) {
    const character = json[at]
    const level = levels.at(-1)
    if (character === '{') levels.push({ keys: new Set(), key: undefined })
    else if (character === '[') levels.push({ index: 0 })
    else if (character === '}' || character === ']') levels.pop()
    else if (character === ',' && level) {
      if ('index' in level) level.index++
      else level.key = undefined
    } else if (character === '"') {
      const start = at
      at = endOfString(json, start)
      if (!level || 'index' in level || level.key !== undefined) continue
      const written = json.slice(start + 1, at)
      level.key = written.includes('\\') ? (parseJson(`"${written}"`) as string) : written
      if (level.keys.has(level.key)) {
        repeats++
        found.add(pathOf(levels))
      }
      level.keys.add(level.key)
    }
  }
  return [...found]
}
