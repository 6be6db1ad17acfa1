import type { Problem } from '../objects/codecs.js'
import { renderProblem } from '../objects/errors/render.js'
import { groupBy } from '../objects/group-by.js'
import { type Fields, isFields, own } from '../objects/json/fields.js'
import { describeRef, type KubeObject } from '../objects/object.js'
import type { Definition } from '../objects/typed/typed-kind.js'
import { ProgramFailure } from './program.js'

const SHOWN_PROBLEMS = 5

/** Caches hand out one frozen object many times, and it is checked once. */
const fitting = new WeakMap<object, Definition>()
const misfits = new WeakMap<object, { readonly stored: KubeObject; readonly fail: () => never }>()

function failureOf(object: KubeObject, problems: readonly Problem[], cluster: string): ProgramFailure {
  const shown = problems.slice(0, SHOWN_PROBLEMS).map(renderProblem)
  const more = problems.length > SHOWN_PROBLEMS ? [`and ${problems.length - SHOWN_PROBLEMS} more`] : []
  const [request, message] = [`read ${describeRef(object)}`, [...shown, ...more].join('; ')]
  return new ProgramFailure({ _tag: 'Refused', cluster, request, status: 422, reason: 'Misfit', message })
}

/** A copy in which the field at the end of each path cannot be read. */
function withTraps(value: unknown, paths: readonly Problem['path'][], fail: () => never): object {
  const copy = Array.isArray(value) ? [...value] : { ...(value as Fields) }
  for (const [key, below] of groupBy(paths, ([first]) => String(first))) {
    const rest = below.map((path) => path.slice(1))
    const field = rest.some((path) => path.length === 0)
      ? { get: fail }
      : { value: withTraps(own(value as Fields, key), rest, fail) }
    Object.defineProperty(copy, key, { ...field, enumerable: true })
  }
  return Object.freeze(copy)
}

/**
 * The object itself if it fits its definition. To leave a misfit out of a list would say that it does not
 * exist, and to fail the list would stop every reader. So it stays, and only its wrong fields fail when read.
 */
export function checked<A>(value: A, definition: Definition | undefined, cluster: string): A {
  // A subresource, or a delete, may answer with another kind.
  if (!definition || !isFields(value) || value.kind !== definition.kind) return value
  if (fitting.get(value) === definition) return value
  const stored = value as unknown as KubeObject
  const problems = definition.problemsOf(stored)
  if (problems.length === 0) {
    if (Object.isFrozen(value)) fitting.set(value, definition)
    return value
  }
  const fail = (): never => {
    throw failureOf(stored, problems, cluster)
  }
  const misfit = withTraps(
    stored,
    problems.map(({ path }) => path),
    fail,
  )
  misfits.set(misfit, { stored, fail })
  return misfit as A
}

/** `checked` for an object or a list of them. */
export const checkedAnswer = (answer: unknown, definition: Definition, cluster: string): unknown =>
  Array.isArray(answer)
    ? answer.map((item: unknown) => checked(item, definition, cluster))
    : checked(answer, definition, cluster)

/** Fails for a misfit, whichever of its fields is wrong. */
export const requireFit = <A extends KubeObject | undefined>(object: A): A =>
  (object && misfits.get(object)?.fail()) ?? object

/** What the server holds, whether it fits or not. */
export const asStored = (object: KubeObject): KubeObject => misfits.get(object)?.stored ?? object
