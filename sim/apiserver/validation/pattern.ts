import { RE2JS, RE2JSException } from 're2js'
import { memoisedByJson } from '../schema/memo.js'

export interface Pattern {
  test(text: string): boolean
  /** The first matches, up to a limit. */
  find(text: string, limit: number): string[]
}

function find(compiled: RE2JS, text: string, limit: number): string[] {
  const matcher = compiled.matcher(text)
  const found: string[] = []
  // Go skips an empty match that touches the one before.
  for (let end = -1; found.length < limit && matcher.find(); end = matcher.end())
    if (matcher.end() > end) found.push(matcher.group() ?? '')
  return found
}

/** A matcher, or what is wrong with the pattern. Servers use RE2: no lookaround, and linear time. */
export const compilePattern = memoisedByJson((pattern: string): Pattern | string => {
  try {
    const compiled = RE2JS.compile(pattern)
    return { test: (text) => compiled.test(text), find: (text, limit) => find(compiled, text, limit) }
  } catch (error) {
    if (error instanceof RE2JSException) return error.message
    throw error
  }
})
