import type { DecodeError, Problem } from '../objects/codecs.js'
import type { SelectorError } from '../objects/selectors.js'
import type { CreateRefusal, RoutingError } from '../routing/errors.js'
import type { RequestError } from '../runtime/request-error.js'

/** Every failure that the library expects. */
export type Failure = DecodeError | SelectorError | RoutingError | CreateRefusal | RequestError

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
    case 'SelectorError':
      return `invalid label selector: ${error.message}`
    case 'UnconfiguredKind':
      return `no cluster in the routing table serves ${error.kind}`
    case 'MissingRouter':
      return `remotes serve ${error.kind}, but the routing table has no router for it`
    case 'MissingRoutedValue':
      return `cannot route ${error.kind} without an object that has the ${error.wanted}`
    case 'NoMatchingCluster':
      return `no cluster serves ${error.kind} for ${error.value === undefined ? 'this object' : JSON.stringify(error.value)}`
    case 'NameTaken':
      return `${error.object} already exists in ${error.clusters.join(', ')}`
    case 'NameUnverified':
      return `${error.object} may already exist in ${error.clusters.join(', ')}, which did not answer`
    default:
      return `could not ${error.request} in ${error.cluster}: ${error.message}`
  }
}
