import {
  anything,
  decode,
  integer,
  listOf,
  nonEmptyText,
  refined,
  satisfying,
  struct,
  text,
} from '../objects/codecs.js'
import { orThrow } from '../objects/errors/or-throw.js'
import type { Controller } from '../programs/controller.js'
import { selectorOf } from './caches/query.js'

const callable = satisfying('a function', {}, (value) => typeof value === 'function')

const clusters = satisfying('hub, members, all, routed or a list of names', {}, (value) =>
  Array.isArray(value) ? value.every(text.is) : ['hub', 'members', 'all', 'routed'].includes(value as string),
)

const labelSelector = refined(text, (value) => (selectorOf(value) ? undefined : 'is not a label selector'))

const source = struct(
  { apiVersion: nonEmptyText, kind: nonEmptyText },
  {
    clusters,
    namespace: text,
    labelSelector,
    targets: callable,
    when: callable,
    ownerKind: anything,
    startsWith: anything,
  },
)

const shape = struct(
  { name: nonEmptyText, watches: listOf(source), reconcile: callable },
  { concurrency: integer(1), uses: listOf(source) },
  'keep',
)

/** Refuses a malformed controller at the start, rather than letting it silently watch nothing. */
export function checkControllers(controllers: readonly Controller[]): void {
  const names = new Set<string>()
  for (const controller of controllers) {
    // Named one by one, as a class keeps its methods on the prototype.
    const { name, watches, reconcile, concurrency, uses } = (controller as Controller | undefined) ?? {}
    orThrow(
      `controller ${name ?? names.size}`,
      decode(shape, { name, watches, reconcile, concurrency, uses }),
    )
    if (names.has(controller.name)) throw new TypeError(`controllers: two are named ${name}`)
    names.add(controller.name)
  }
}
