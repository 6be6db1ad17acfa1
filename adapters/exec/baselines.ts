import { stringifyJson } from '../../core/objects/json/json-text.js'
import type { Timing } from '../../sim/outside/program.js'
import { storyOf } from '../../sim/outside/real-time-steps.js'
import { Noise } from '../../sim/scenario/end-state/noise.js'
import type { Twin } from '../../sim/scenario/end-state/twins.js'
import type { Scrubber } from '../../sim/scenario/results/secrets.js'
import { type Divergence, divergenceOf, rest } from '../../sim/scenario/same-end.js'
import type { Scenario } from '../../sim/scenario/scenario.js'
import type { Step } from '../../sim/scenario/verbs/table.js'
import type { Simulation } from '../../sim/world/simulation.js'
import type { Play } from '../../sim/world/stage.js'
import type { RealTime } from '../server/http/real-time.js'

const MAX_STORIES = 32
/** How many runs must agree on a field before a difference in it counts. */
const WITNESSES = 4

/** A scenario that is being played. */
export interface Run {
  readonly simulation: Simulation
  readonly time: RealTime
  /** Ends its operator, and then does other work in its place. The run is not over before that is. */
  handOver(work: () => Promise<void>): Promise<void>
}

interface Terms {
  readonly timing: Timing
  readonly isHasty?: boolean
  playTwin(steps: readonly Step[], restMs?: number): Promise<Simulation | undefined>
}

/** The runs of one twin's steps. */
interface Story {
  readonly plain: Simulation[]
  hurried?: Simulation
  /** Each is started once. A patient one waits for all that the operator may do late. */
  readonly plays: Partial<Record<'first' | 'hurried' | 'patient' | 'witnesses', Promise<unknown>>>
}

type Pair = readonly [Twin, Story]

/** The runs that ends are compared with. They take real time, so each is played once, and only if it is needed. */
export class Baselines {
  readonly noise: Noise = new Noise()
  /** Whether copies of the operator can run side by side. */
  mayOverlap = false
  private readonly stories = new Map<string, Story>()

  /** Takes runs of a scenario's steps without faults. */
  learn(scenario: Scenario, runs: readonly Simulation[], oneIsPatient: boolean): void {
    this.noise.learn(runs, { mayDiffer: scenario.mayDiffer })
    const story = this.storyOf(scenario, scenario.steps)
    story.plain.push(...runs)
    if (oneIsPatient) story.plays.patient = Promise.resolve()
  }

  /** Plays each twin ahead, so that the scenario's own run knows which end to wait for. Gives what compares them. */
  async prepare(
    scenario: Scenario,
    twins: readonly Twin[],
    terms: Terms,
  ): Promise<(run: Run, scrubber: Scrubber) => Play<Divergence | undefined>> {
    const pairs = twins.map((twin) => [twin, this.storyOf(scenario, twin.steps)] as const)
    for (const pair of pairs) {
      const { plain, plays } = pair[1]
      if (plain.length === 0)
        await (plays.first ??= this.addTo(pair, terms).finally(() => delete plays.first))
    }
    return (run, scrubber) => this.compare(pairs, terms, run, scrubber)
  }

  private *compare(
    pairs: readonly Pair[],
    terms: Terms,
    { simulation, time, handOver }: Run,
    scrubber: Scrubber,
  ): Play<Divergence | undefined> {
    const { stage } = simulation
    const divergenceFrom = ([twin, { plain, hurried }]: Pair): Divergence | undefined => {
      const [first, ...others] = plain
      if (!first) return { invariant: twin.invariant, message: `the operator fails on ${twin.description}` }
      const widened = { ...twin, leeway: this.noise.widened(twin.leeway) }
      return divergenceOf(widened, [simulation, first, ...others, ...(hurried ? [hurried] : [])], scrubber)
    }
    const agrees = function* (): Play<boolean> {
      return !pairs.some(divergenceFrom)
    }
    const investigate = async (): Promise<void> => {
      for (const pair of pairs) if (divergenceFrom(pair)) await this.deepen(pair, terms)
    }
    yield* rest(stage, 0)
    const cancelHeadStart = simulation.clusters.clock.after(terms.timing.patienceMs / 4, () => {
      // What goes wrong here is heard of below, where the same plays are awaited.
      if (this.mayOverlap) investigate().catch(() => undefined)
    })
    const hasAgreed = yield* stage.eventually(agrees, Infinity, true)
    cancelHeadStart()
    if (hasAgreed) return undefined
    yield* time.waitFor(handOver(investigate))
    return pairs.map(divergenceFrom).find(Boolean)
  }

  /** Rules out that a difference comes of a race in the story, of slowness, or of chance. */
  private async deepen(pair: Pair, terms: Terms): Promise<void> {
    const [twin, story] = pair
    const { plays } = story
    const patient = (): Promise<unknown> =>
      (plays.patient ??= this.addTo(pair, terms, terms.timing.patienceMs))
    const hurried = (): Promise<unknown> | undefined =>
      twin.hurried && (plays.hurried ??= terms.playTwin(twin.hurried).then((run) => (story.hurried = run)))
    if (terms.isHasty) return void (await hurried())
    const wanted = WITNESSES - story.plain.length - (plays.patient ? 0 : 1)
    const witnesses = async (): Promise<void> => {
      for (let left = wanted; left > 0; left--) await this.addTo(pair, terms)
    }
    if (this.mayOverlap) patient().catch(() => undefined)
    await hurried()
    await (plays.witnesses ??= witnesses())
    await patient()
    this.noise.learn(story.plain, twin.leeway)
  }

  private async addTo([{ steps }, { plain }]: Pair, terms: Terms, restMs?: number): Promise<void> {
    const run = await terms.playTwin(steps, restMs)
    if (run) plain.push(run)
  }

  private storyOf({ clusters, controllers, routing }: Scenario, steps: readonly Step[]): Story {
    const key = stringifyJson([clusters, controllers, routing, storyOf(steps)])
    const story = this.stories.get(key) ?? { plain: [], plays: {} }
    this.stories.delete(key)
    this.stories.set(key, story)
    const [oldest] = this.stories.keys()
    if (oldest !== undefined && this.stories.size > MAX_STORIES) this.stories.delete(oldest)
    return story
  }
}
