import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../core/objects/object.js'
import type { Actor } from '../../world/stage.js'
import type { Scenario } from '../../scenario/scenario.js'
import type { Step } from '../../scenario/verbs/table.js'

/** A scenario without its version and name. Its steps, if it has any, open every history. */
export type Setting = Omit<Scenario, 'version' | 'name' | 'steps'> & { readonly steps?: readonly Step[] }

/** @internal Whether an object, as a write left it, shows that a history has reached something. */
export type Feature = (object: KubeObject, actor: Actor) => boolean

/** What users may do to a fleet. The fuzzer adds the faults and the timing. */
export interface HistoryGenerator {
  readonly name: string
  /** Without `controllers`, those that were passed or loaded run. */
  readonly setting: Setting | Arbitrary<Setting>
  /**
   * Each history switches some of these off, and weights the rest unevenly. Draw names from small pools:
   * a step that does not apply is skipped, so a history stays valid when any step is deleted.
   */
  readonly actions: Readonly<Record<string, Arbitrary<Step | readonly Step[]>>>
  /** The most actions and faults in one history; 20 by default. */
  readonly maxActions?: number
  /** Messages that the controllers log in rare branches. The summary counts them, and names those never reached. */
  readonly branches?: readonly string[]
  /** @internal By name. The summary counts them as it does branches. */
  readonly features?: Readonly<Record<string, Feature>>
}

/** @internal A fixed setting is one that is always drawn. */
export const settingsOf = (setting: HistoryGenerator['setting']): Arbitrary<Setting> =>
  'generate' in setting ? setting : fc.constant(setting)
