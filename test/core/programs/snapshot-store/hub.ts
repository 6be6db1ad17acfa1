import * as E from 'fp-ts/lib/Either.js'
import { deepFreeze } from '../../../../core/objects/json/fields.js'
import { matchesSelector, parseLabelSelector } from '../../../../core/objects/selectors.js'
import { create, list } from '../../../../core/programs/client.js'
import { ProgramFailure } from '../../../../core/programs/program.js'
import { requestError } from '../../../../core/programs/request-error.js'
import { isWrite, noAnswer, succeeded } from '../../../../core/programs/wire.js'
import { snapshotCrds } from '../../../../core/snapshots/crds.js'
import { createApiServer } from '../../../../sim/apiserver/server.js'
import { seededRandom } from '../../../../sim/world/random.js'

/** Runs programs one request at a time, so that a test can choose what the cache shows and which request fails. */
export class Hub {
  server = createApiServer({ now: () => 0, random: seededRandom(1) })
  memory = new Map()
  /** What reached the server. */
  requests = []
  /** The objects in the cache, if it is to lag. */
  staleCache
  /** Says whether a request is `refused`, or lands with its answer `lost`. */
  fault = () => undefined
  afterWrite = () => {}

  constructor() {
    for (const crd of snapshotCrds) this.create(crd)
    this.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } })
  }

  create = (object) => this.run(create(object))
  list = (kind, apiVersion = 'fleetwright.dev/v1alpha1') =>
    this.run(list({ apiVersion, kind }, { live: true }))

  run(program) {
    for (let step = program.next(); ;) {
      if (step.done) return step.value
      const result = E.tryCatch(
        () => this.perform(step.value),
        (thrown) => thrown,
      )
      step = E.isRight(result) ? program.next(result.right) : program.throw(result.left)
    }
  }

  perform(effect) {
    if (effect.type === 'all') return effect.programs.map((program) => this.run(program))
    if (effect.type === 'request')
      return effect.request.verb === 'list' && !effect.live
        ? this.cached(effect.request)
        : this.send(effect.request)
    if (effect.type !== 'memory') return undefined
    if (!this.memory.has(effect.create)) this.memory.set(effect.create, effect.create())
    return this.memory.get(effect.create)
  }

  cached({ kind, namespace, labelSelector }) {
    const selector = parseLabelSelector(labelSelector ?? '').right
    return (this.staleCache ?? this.server.objects()).filter(
      (x) =>
        x.kind === kind &&
        (!namespace || x.metadata.namespace === namespace) &&
        matchesSelector(selector, x.metadata.labels),
    )
  }

  send(request) {
    this.requests.push(request)
    const fault = this.fault(request)
    const answer = fault === 'refused' ? undefined : this.server.handle(request)
    if (isWrite(request)) this.afterWrite()
    const response = fault ? noAnswer(fault) : answer
    if (request.verb === 'get' && response.body.reason === 'NotFound') return undefined
    if (!succeeded(response)) throw new ProgramFailure(requestError('hub', request, response))
    const { apiVersion, kind } = request
    return deepFreeze(
      request.verb === 'list' ? response.body.items.map((x) => ({ apiVersion, kind, ...x })) : response.body,
    )
  }

  /** Fails the nth write from now. */
  failWrite(nth, how) {
    let writes = 0
    this.fault = (request) => (isWrite(request) && ++writes === nth ? how : undefined)
  }
}
