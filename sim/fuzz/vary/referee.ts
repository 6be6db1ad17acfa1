import * as E from 'fp-ts/lib/Either.js'
import { type Fields, jsonEqual, valueAt } from '../../../core/objects/json/fields.js'
import { omit } from '../../../core/objects/json/omit.js'
import { type KubeObject, refOf } from '../../../core/objects/object.js'
import { type ApiResponse, succeeded } from '../../../core/programs/wire.js'
import type { ApiServer } from '../../apiserver/contract/api-server.js'
import { createApiServer } from '../../apiserver/server.js'
import { seededRandom } from '../../world/random.js'

/** Each question is asked this much later than the last, so that the server forgets what it has stored. */
const TICK_MS = 60_000

/** Asks a simulated server of its own which objects and edits of one kind it takes. */
export class Referee {
  private readonly server: ApiServer
  private readonly namespace: string | undefined
  private readonly created = new WeakMap<Fields, E.Either<string, Fields>>()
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

  /** Whether the edit is taken, changes something, and leaves just what creating its result would. */
  allows(before: Fields, after: Fields): boolean {
    const [first, direct] = [this.create(before), this.create(after)]
    if (E.isLeft(first) || E.isLeft(direct) || jsonEqual(first.right, direct.right)) return false
    this.apply(before, this.namespace)
    const edited = contentOf(this.apply(after, this.namespace))
    this.server.handle({ verb: 'delete', ...refOf(before as KubeObject), namespace: this.namespace })
    this.nowMs += TICK_MS
    this.server.maintain()
    return E.isRight(edited) && jsonEqual(edited.right, direct.right)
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
