import type { DecodeError, Position, Problem } from '../codecs.js'
import { describeRef } from '../object.js'
import type { SelectorError } from '../selectors.js'
import type { RequestError } from './request.js'
import type { CreateRefusal, RoutingError } from './routing.js'
import type { InvalidManifest, RevisionError, SelectionError, SnapshotError } from './snapshots.js'
import { stringifyJson } from '../json/json-text.js'

/** Every failure that the library expects. */
export type Failure =
  | DecodeError
  | SelectorError
  | RoutingError
  | CreateRefusal
  | SelectionError
  | InvalidManifest
  | SnapshotError
  | RevisionError
  | RequestError

/** A key of a map, or a list item by its position or by what names it. */
export type PathStep = string | number | { readonly item: string }

/** `steps[2].apply.metadata`. */
export function renderPath(path: readonly PathStep[]): string {
  const segment = (key: PathStep): string => {
    if (typeof key === 'object') return `[${key.item}]`
    return typeof key === 'string' && /^[\w-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`
  }
  return path.map(segment).join('').replace(/^\./, '')
}

export const renderPosition = ({ file, line, column }: Position): string => `${file}:${line}:${column}`

export const renderProblem = ({ position, path, message }: Problem): string =>
  [position && renderPosition(position), renderPath(path), message].filter(Boolean).join(': ')

/** Turns any of the library's tagged errors into text for people. */
export function renderError(error: Failure): string {
  try {
    return inWords(error)
  } catch (cause) {
    throw new TypeError("renderError: error must be one of the library's tagged errors", { cause })
  }
}

function inWords(error: Failure): string {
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
      return `no cluster serves ${error.kind} for ${error.value === undefined ? 'this object' : stringifyJson(error.value)}`
    case 'NameTaken':
      return `${error.object} already exists in ${error.clusters.join(', ')}`
    case 'NameUnverified':
      return `${error.object} may exist in ${error.clusters.join(', ')}, which did not answer`
    case 'NameAmbiguous':
      return `${error.object} exists in ${error.clusters.join(' and ')}; pass the object itself, or name the cluster`
    case 'Unroutable':
      return `could not ${error.request}: ${error.message}`
    case 'InvalidSelector':
      return error.problems
        .map(({ path, message }) =>
          renderProblem({ path: ['resourceSelectors', error.selector, ...path], message }),
        )
        .join('\n')
    case 'UnknownSelectedKind':
      return `resourceSelectors[${error.selector}]: the hub has no kind ${error.kind.kind} in ${error.kind.apiVersion}`
    case 'SelectorOutOfScope':
      return `resourceSelectors[${error.selector}]: ${error.reached ? `namespace ${error.reached}` : `the cluster-scoped kind ${error.kind.kind}`} cannot be selected from namespace ${error.namespace}`
    case 'InvalidManifest':
      return `cannot unwrap ${describeRef(error.wrapper)}: ${error.flaw}`
    case 'ResourceTooLarge':
      return `${describeRef(error.resource)} takes more than the ${error.limitBytes} bytes that a snapshot part holds`
    case 'ResourceOutOfScope':
      return `${describeRef(error.resource)} cannot be in a snapshot of namespace ${error.namespace}`
    case 'OwnerGone':
      return `${describeRef(error.owner)} has been deleted or replaced`
    case 'RevisionNotFound':
      return `revision ${error.index} does not exist`
    case 'PartMissing':
      return `revision ${error.index} is incomplete: ${describeRef(error.part)} is missing`
    case 'PartCorrupt':
      return `revision ${error.index} is corrupt at ${describeRef(error.part)}: ${error.flaw}`
    default:
      return `could not ${error.request} in ${error.cluster}: ${error.message}`
  }
}
