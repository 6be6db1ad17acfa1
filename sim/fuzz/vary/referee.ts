import * as E from 'fp-ts/lib/Either.js'
import { type Fields, isFields, jsonEqual, own, valueAt } from '../../../core/objects/json/fields.js'
import { omit } from '../../../core/objects/json/omit.js'
import { type KubeObject, refOf } from '../../../core/objects/object.js'
import { type ApiResponse, succeeded } from '../../../core/programs/wire.js'
import type { ApiServer } from '../../apiserver/contract/api-server.js'
import { memoisedByJson } from '../../apiserver/schema/memo.js'
import { createApiServer } from '../../apiserver/server.js'
import { seededRandom } from '../../world/random.js'
import { podPartsIn } from './pod-parts.js'

/** Each question is asked this much later than the last, so that the server forgets what it has stored. */
const TICK_MS = 60_000

export type WriteVerb = 'apply' | 'patch'

/** The JSON merge patch that turns one into the other. */
export function patchBetween(before: Fields, after: Fields): Fields {
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])]
  return Object.fromEntries(
    keys.flatMap((key) => {
      const [old, next] = [own(before, key), own(after, key)]
      if (jsonEqual(old, next)) return []
      return [[key, isFields(old) && isFields(next) ? patchBetween(old, next) : (next ?? null)]]
    }),
  )
}

/** Asks a simulated server of its own which objects and edits of one kind it takes. */
export class Referee {
  private readonly server: ApiServer
  private readonly namespace: string | undefined
  private readonly created = new WeakMap<Fields, E.Either<string, Fields>>()
  private readonly isInvalid = memoisedByJson((spec: Fields): boolean => {
    const kind = { apiVersion: 'apps/v1', kind: 'Deployment' }
    const body = { ...kind, metadata: { name: 'carrier' }, spec }
    const options = { namespace: 'default', dryRun: true, fieldValidation: 'Strict' } as const
    return this.server.handle({ verb: 'create', ...kind, ...options, body }).status === 422
  })
  private nowMs = 0

  constructor(crd: KubeObject) {
    this.server = createApiServer({ now: () => this.nowMs, random: seededRandom(1) })
    this.namespace = valueAt(crd, 'spec', 'scope') === 'Cluster' ? undefined : 'default'
    this.apply(crd, undefined)
  }

  /** What the server stores if the object is created, or why it refuses. */
  create(object: Fields): E.Either<string, Fields> {
    const known = this.created.get(object) ?? contentOf(this.apply(object, this.namespace, true))
    this.created.set(object, known)
    return known
  }

  /**
   * How to write the edit so that it is taken, changes something, and leaves just what creating its result would.
   * An apply cannot take the last field out of an object, which a patch can.
   */
  verbFor(before: Fields, after: Fields): WriteVerb | undefined {
    const [first, direct] = [this.create(before), this.create(after)]
    if (E.isLeft(first) || E.isLeft(direct) || jsonEqual(first.right, direct.right)) return undefined
    const address = { ...refOf(before as KubeObject), namespace: this.namespace }
    return (['apply', 'patch'] as const).find((verb) => {
      this.apply(before, this.namespace)
      const edited = contentOf(
        verb === 'apply'
          ? this.apply(after, this.namespace)
          : this.server.handle({ verb, patchType: 'merge', ...address, body: patchBetween(before, after) }),
      )
      this.server.handle({ verb: 'delete', ...address })
      this.nowMs += TICK_MS
      this.server.maintain()
      return E.isRight(edited) && jsonEqual(edited.right, direct.right)
    })
  }

  /** The places of the object's fields that decode as parts of a pod, and that no pod may have. */
  unfitForPods(object: Fields): string[] {
    return podPartsIn(object).flatMap(({ place, carrier }) => (this.isInvalid(carrier) ? [place] : []))
  }

  private apply(object: Fields, namespace: string | undefined, dryRun?: true): ApiResponse {
    const { apiVersion, kind, metadata } = object as KubeObject
    const { name, annotations } = metadata
    return this.server.handle({
      verb: 'patch',
      patchType: 'apply',
      force: true,
      fieldManager: 'referee',
      fieldValidation: 'Strict',
      apiVersion,
      kind,
      namespace,
      name,
      dryRun,
      // A finalizer would keep it from being deleted. Some CRDs need an annotation.
      body: { ...object, metadata: { name, ...(annotations && { annotations }) } },
    })
  }
}

const contentOf = (response: ApiResponse): E.Either<string, Fields> =>
  succeeded(response)
    ? E.right(omit(response.body, ['metadata']))
    : E.left(String(valueAt(response.body, 'message')))
