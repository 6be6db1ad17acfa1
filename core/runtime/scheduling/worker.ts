import * as E from 'fp-ts/lib/Either.js'
import { extended } from '../../objects/json/fields.js'
import { describeRef, identityOf, type Kind, kindKey, type KubeObject, refOf } from '../../objects/object.js'
import { type Definition, definitionIn } from '../../objects/typed/typed-kind.js'
import { kindsNeededBy } from '../../programs/needed-kinds.js'
import { checked } from '../../programs/misfits.js'
import type { Cluster } from '../clusters/cluster.js'
import { type Controller, EVERY_KIND, type Source, type Target } from '../../programs/controller.js'
import { Interests } from '../passes/interests.js'
import { interpret, type Outcome, outcomeOf } from '../passes/interpreter.js'
import { Pass, type Surroundings } from '../passes/pass.js'
import { ProgramFailure } from '../../programs/program.js'
import { requireSelector } from '../caches/query.js'
import type { Recorder } from '../events/recorder.js'
import type { Tally } from '../io/statistics.js'
import { Memories } from '../passes/memories.js'
import type { Chance } from '../requests/jitter.js'
import type { Change } from '../caches/subscribers.js'
import { changeFilter } from './change-filter.js'
import { OwnerScopes } from './owner-scopes.js'
import { Turns } from './turns.js'
import { watchesIn } from './watched-clusters.js'
import { type PassResult, WorkQueue } from './work-queue.js'
import { valueText } from '../../objects/errors/value-text.js'

const DEFAULT_CONCURRENCY = 16

function definitionsNeededBy(controller: Controller): ReadonlyMap<string, Definition> {
  const kinds = kindsNeededBy([controller])
  return new Map(kinds.flatMap((kind) => definitionIn(kind) ?? []).map((each) => [kindKey(each), each]))
}

/** Runs one controller: its sources fill its queue, and each queued target gets a pass. */
export class Worker {
  readonly queue: WorkQueue<Target>
  private readonly interests = new Map<string, Interests>()
  private readonly memories: Memories
  private readonly definitions: ReadonlyMap<string, Definition>
  private readonly turns = new Turns()
  private readonly scopes: OwnerScopes

  constructor(
    readonly controller: Controller,
    private readonly surroundings: Surroundings,
    private readonly recorder: Recorder,
    private readonly tally: Tally,
    chance: Chance,
  ) {
    this.memories = new Memories((message) =>
      surroundings.edge.log({ level: 'warn', controller: controller.name, message }),
    )
    this.scopes = new OwnerScopes(controller)
    this.definitions = definitionsNeededBy(controller)
    const concurrency = controller.concurrency ?? DEFAULT_CONCURRENCY
    this.queue = new WorkQueue(
      surroundings.clock,
      concurrency,
      (...pass) => this.reconcileInTurn(...pass),
      chance,
    )
  }

  watch(cluster: Cluster): void {
    const { membership, routing } = this.surroundings
    for (const source of this.controller.watches) {
      if (!watchesIn(source, cluster.name, { hub: membership.hub, routing })) continue
      const { namespace, labelSelector } = source
      const query = { namespace, selector: requireSelector('watches', labelSelector) }
      const matters = changeFilter(source, query, cluster.name, (object, thrown) =>
        this.report({ ...refOf(object), cluster: cluster.name }, thrown),
      )
      const changed = (object: KubeObject, change: Change): void => {
        this.scopes.learn(object, cluster.name)
        if (matters(change)) this.enqueue(source, object, cluster.name)
      }
      const subscribe = ({ apiVersion, kind }: Kind): void =>
        void cluster
          .ofKind({ apiVersion, kind })
          .subscribe({ apiVersion, kind, namespace, labelSelector }, { query, changed })
      if (source.kind === EVERY_KIND.kind) cluster.onEveryKind(subscribe)
      else subscribe(source)
      if (source.startsWith) this.add({ ...source.startsWith, cluster: cluster.name })
    }
  }

  private enqueue(source: Source, object: KubeObject, cluster: string): void {
    const { hub } = this.surroundings.membership
    try {
      const targets = source.targets?.(checked(object, definitionIn(source), cluster), cluster)
      for (const named of targets ?? [extended(refOf(object), { cluster })]) {
        this.add(extended(refOf(named), { cluster: named.cluster ?? hub }))
      }
    } catch (thrown) {
      this.report({ ...refOf(object), cluster }, thrown)
    }
  }

  private add(target: Target): void {
    const key = `${target.cluster}\n${target.apiVersion}\n${target.kind}\n${target.namespace}\n${target.name}`
    this.queue.add(key, Object.freeze(target))
  }

  /** A routed name is one object, even while two clusters show it. */
  private reconcileInTurn(key: string, target: Target, finish: (result: PassResult) => void): void {
    const isRouted = this.controller.watches.some(({ clusters }) => clusters === 'routed')
    if (!isRouted) return this.reconcile(key, target, finish)
    const name = identityOf(target)
    this.turns.take(name, () =>
      this.reconcile(key, target, (result) => {
        finish(result)
        this.turns.release(name)
      }),
    )
  }

  private reconcile(key: string, target: Target, finish: (result: PassResult) => void): void {
    const { membership, clock } = this.surroundings
    const interests = this.interests.get(key) ?? new Interests(membership, () => this.queue.add(key, target))
    const assignment = { key, target, interests, recorder: this.recorder, definitions: this.definitions }
    const pass = new Pass(this.surroundings, this.controller.name, this.memories, assignment)
    const startedMs = clock.now()
    const done = (outcome: Outcome): void => {
      if (this.surroundings.ended) return
      this.count(outcome, clock.now() - startedMs)
      if (E.isLeft(outcome)) this.report(target, outcome.left)
      interests.endPass(E.isRight(outcome))
      if (interests.isEmpty()) this.interests.delete(key)
      else this.interests.set(key, interests)
      finish({ backOff: pass.backOff || E.isLeft(outcome), afterMs: pass.requeueAtMs - clock.now() })
    }
    // Should the cluster join again, its sources queue what it then holds.
    if (!membership.get(target.cluster)) return done(E.right(undefined))
    const program = outcomeOf(() =>
      this.scopes.isInDoubt(target)
        ? this.scopes.resolve(target, (meant) => this.add(meant))
        : this.controller.reconcile(target),
    )
    if (E.isLeft(program)) done(program)
    else interpret(program.right, pass.perform, done)
  }

  private count(outcome: Outcome, durationMs: number): void {
    const { passes } = this.tally
    const counts = passes.get(this.controller.name) ?? { succeeded: 0, failed: 0, threw: 0, totalMs: 0 }
    passes.set(this.controller.name, counts)
    counts[E.isRight(outcome) ? 'succeeded' : outcome.left instanceof ProgramFailure ? 'failed' : 'threw']++
    counts.totalMs += durationMs
    this.surroundings.passEnded?.(this.controller.name, durationMs)
  }

  private report(target: Target, thrown: unknown): void {
    const about = { controller: this.controller.name, target }
    const { edge } = this.surroundings
    if (thrown instanceof ProgramFailure) {
      return edge.log({ ...about, level: 'warn', message: `${describeRef(target)}: ${thrown.message}` })
    }
    const text = valueText(thrown)
    const stack = (thrown instanceof Error && thrown.stack) || text
    edge.log({ ...about, level: 'error', message: `${describeRef(target)}: threw ${text}`, stack })
  }
}
