import { RE2JS, RE2JSException } from 're2js'
import { memoisedByJson } from '../schema/memo.js'

/** A matcher, or what is wrong with the pattern. Servers use RE2: no lookaround, and linear time. */
export const compilePattern = memoisedByJson((pattern: string): ((text: string) => boolean) | string => {
  try {
    const compiled = RE2JS.compile(pattern)
    return (text) => compiled.test(text)
  } catch (error) {
    if (error instanceof RE2JSException) return error.message
    throw error
  }
})
