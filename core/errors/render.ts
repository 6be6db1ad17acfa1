import type { DecodeError, Problem } from '../objects/codecs.js'
import type { RequestError } from '../runtime/request-error.js'

/** Every failure that the library expects. */
export type Failure = DecodeError | RequestError

/** `steps[2].apply.metadata`. */
export function renderPath(path: Problem['path']): string {
  const segment = (key: string | number): string =>
    typeof key === 'string' && /^[\w-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`
  return path.map(segment).join('').replace(/^\./, '')
}

export const renderProblem = ({ path, message }: Problem): string =>
  path.length === 0 ? message : `${renderPath(path)}: ${message}`

/** Turns any of the library's tagged errors into text for people. */
export function renderError(error: Failure): string {
  switch (error._tag) {
    case 'DecodeError':
      return error.problems.map(renderProblem).join('\n')
    default:
      return `could not ${error.request} in ${error.cluster}: ${error.message}`
  }
}
