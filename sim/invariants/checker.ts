import { extended } from '../../core/objects/json/fields.js'
import { describeRequest } from '../../core/programs/request-error.js'
import { isWrite, succeeded } from '../../core/programs/wire.js'
import type { MutatedRequest } from '../faults/fault.js'
import { isUnsettledWrite } from '../world/counted-writes.js'
import type { Served } from '../world/served.js'
import type { Play, Stage } from '../world/stage.js'
import { writerOf } from './attribution.js'
import { fleetStateOf, type Observed } from './fleet-state.js'
import { CONVERGES, doesNotThrow, STAYS_QUIET } from './general.js'
import type { BuiltInInvariant, Inspection, OurWrite, Probes, Violation } from './invariant.js'
import { valueText } from '../../core/objects/errors/value-text.js'
import { Silences } from './silences.js'

/** Longer than a lost cluster's probe, an informer's backoff and a retry's, one after the other. */
const QUIET_MS = 100_000
/** Room for a failover's grace period and an eviction, and for what follows them. */
const REST_LIMIT_MS = 20 * 60_000
const IDLE_LIMIT_MS = 60_000

/** It writes only what differs, and waits in silence for a member that is cut off. */
const isByPlacement = ({ request }: Served): boolean => writerOf(request) === 'placement'

/** A write that changes nothing is the usual resync. */
const breaksQuiet = (served: Served): boolean =>
  served.actor === 'controllers' &&
  succeeded(served.response) &&
  isUnsettledWrite(served.request) &&
  (served.writes.length > 0 || isByPlacement(served))

/** One probe of one invariant. */
interface Check<A> {
  readonly name: string
  readonly ask: (subject: A, fleet: Inspection) => unknown
}

type SubjectOf<K extends keyof Probes> = Parameters<NonNullable<Probes[K]>>[0]

/** A request that changed something for the controllers. */
interface Deed {
  readonly served: Served
  readonly writes: readonly OurWrite[]
}

function firstComplaint(writes: readonly OurWrite[], judge: NonNullable<Probes['ourHubWrite']>): unknown {
  for (const write of writes) {
    const complaint = judge(write)
    if (complaint) return complaint
  }
  return undefined
}

/** Watches a simulation for the first broken invariant. */
export class Checker {
  violation: Violation | undefined
  private readonly checks: ReadonlyMap<string, Probes>
  private readonly fleet: Inspection
  private readonly stage: Stage
  private readonly silences: Silences | undefined
  private lastWrite: Served | undefined
  /** By cluster and object, where the controllers' last write was refused. */
  private readonly refused = new Set<string>()

  /** Without `clusters` the servers are real, and only what the stage reports is seen. */
  constructor(simulation: Observed, invariants: readonly BuiltInInvariant[]) {
    this.fleet = fleetStateOf(simulation)
    this.checks = new Map(invariants.map((invariant) => [invariant.name, invariant.start(this.fleet)]))
    this.stage = simulation.stage
    if (invariants.length === 0) return
    const [observers, ofReads] = [this.having('observe'), this.having('afterRead')]
    const [ofRequests, ofWrites] = [this.having('afterRequest'), this.having('afterWrite')]
    const [onHub, onMembers] = [this.ofDeeds('ourHubWrite'), this.ofDeeds('ourMemberWrite')]
    if (this.having('atSilence').length > 0) this.silences = new Silences(this.stage)
    this.stage.observe((happening) => {
      if (happening.type === 'fleet') this.silences?.noteFleet()
      this.violation ??= this.ask(observers, happening)
    })
    simulation.clusters?.observe((served) => {
      const { actor, cluster, request } = served
      this.silences?.noteRequest(served)
      if (!isWrite(request)) return void (this.violation ??= this.ask(ofReads, served))
      if (!this.probesRefusal(served) && breaksQuiet(served)) this.lastWrite = served
      if (actor === 'controllers' && served.writes.length > 0) {
        const writes = served.writes.map((write) => extended(write, { request: request as MutatedRequest }))
        this.violation ??= this.ask(cluster === this.fleet.hub ? onHub : onMembers, { served, writes })
      } else this.violation ??= this.ask(ofRequests, served)
      for (const write of served.writes) this.violation ??= this.ask(ofWrites, write)
    })
  }

  /** Plays until the end or the first violation, and then gives undefined. */
  *guard<A>(play: Play<A>): Play<A | undefined> {
    for (let next = play.next(); !this.violation; next = play.next()) {
      if (next.done) return next.value
      const { until, deadlineMs } = next.value
      yield { until: () => this.violation !== undefined || until(), deadlineMs }
      const burst = this.silences?.take()
      if (burst) this.violation ??= this.ask(this.having('atSilence'), burst)
      if (this.violation) break
    }
    return undefined
  }

  /** Ends the faults, apart from members' partitions and webhooks, and waits for a quiet fleet that is right. */
  *awaitRest(): Play<void> {
    if (!this.checks.has(CONVERGES) && !this.judgesRest()) return
    this.stage.calm()
    if (yield* this.judgeRest()) return
    for (const { name } of this.stage.clusters()) this.stage.inject({ type: 'heal', cluster: name })
    yield* this.judgeRest()
  }

  /** The same for a test that goes on, and so keeps its faults. Without the hub no fleet comes to rest. */
  *awaitRestUnderFaults(): Play<void> {
    if (this.judgesRest() && !this.stage.isPartitioned(this.stage.hub)) yield* this.judgeRest()
  }

  private judgesRest(): boolean {
    return this.checks.has(STAYS_QUIET) || this.having('atRest').length > 0
  }

  /** False if all is right but for writes that may be retries for a member that is cut off. */
  private *judgeRest(): Play<boolean> {
    const { stage, checks } = this
    const startMs = stage.elapsedMs()
    const isCutOff = stage.clusters().some(({ name }) => stage.isPartitioned(name))
    for (;;) {
      this.lastWrite = undefined
      yield* stage.wait(stage.pace?.quietMs ?? QUIET_MS)
      const idle = yield* stage.settle(stage.pace?.busyLimitMs ?? IDLE_LIMIT_MS)
      if (!idle && checks.has(CONVERGES)) {
        this.violation = this.broken(CONVERGES, 'the controllers never become idle')
        return true
      }
      const write = this.unrest()
      const mayRetry = write !== undefined && isCutOff && !isByPlacement(write)
      const verdict =
        write && !mayRetry
          ? this.broken(
              STAYS_QUIET,
              `the controllers still write long after the last change: ${describeRequest(write.request)} in ${write.cluster}`,
            )
          : this.ask(this.having('atRest'), this.fleet)
      const waitedMs = stage.elapsedMs() - startMs
      if (verdict && (stage.pace?.hopeMs(waitedMs) ?? REST_LIMIT_MS - waitedMs) > 0) continue
      this.violation ??= verdict
      return verdict !== undefined || !mayRetry
    }
  }

  private unrest(): Served | undefined {
    return this.checks.has(STAYS_QUIET) ? this.lastWrite : undefined
  }

  /** Whether it is a dry run that looks for a way past a refusal, and so part of a retry. */
  private probesRefusal({ actor, cluster, request, response }: Served): boolean {
    if (actor !== 'controllers' || request.verb === 'discover' || !isUnsettledWrite(request)) return false
    const key = `${cluster} ${request.kind} ${request.namespace} ${request.name}`
    if (request.dryRun) return this.refused.has(key)
    if (succeeded(response)) this.refused.delete(key)
    else this.refused.add(key)
    return false
  }

  private having<K extends keyof Probes>(key: K): readonly Check<SubjectOf<K>>[] {
    const found: Check<SubjectOf<K>>[] = []
    for (const [name, probes] of this.checks) {
      const probe = probes[key] as Check<SubjectOf<K>>['ask'] | undefined
      if (probe) found.push({ name, ask: probe.bind(probes) })
    }
    return found
  }

  /** The probes of a request and of its changes, in the order of the invariants. */
  private ofDeeds(key: 'ourHubWrite' | 'ourMemberWrite'): readonly Check<Deed>[] {
    const found: Check<Deed>[] = []
    for (const [name, probes] of this.checks) {
      if (probes.afterRequest)
        found.push({ name, ask: ({ served }, fleet) => probes.afterRequest?.(served, fleet) })
      const judge = probes[key]
      if (judge) found.push({ name, ask: ({ writes }) => firstComplaint(writes, judge) })
    }
    return found
  }

  private ask<A>(checks: readonly Check<A>[], subject: A): Violation | undefined {
    for (const { name, ask } of checks) {
      try {
        const answer = ask(subject, this.fleet)
        if (answer === undefined) continue
        if (typeof answer === 'string') return this.broken(name, answer)
        if (answer === false) return this.broken(name, 'its check returned false')
        if (answer instanceof Promise) return this.broken(name, 'a check cannot be async')
      } catch (thrown) {
        if (!(thrown instanceof Error)) return this.broken(name, valueText(thrown))
        return { ...this.broken(name, thrown.message), stack: thrown.stack }
      }
    }
    return undefined
  }

  private broken(invariant: string, message: string): Violation {
    return { invariant, message, atMs: this.stage.elapsedMs() }
  }
}

/** For real servers, whose writes cannot be seen as they are stored. `named` is a scenario's `invariants`. */
export const checkerOfStage = (stage: Stage, named: readonly string[] | undefined): Checker =>
  new Checker({ stage }, !named || named.includes(doesNotThrow.name) ? [doesNotThrow] : [])
