import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { Step } from '../../../scenario/verbs/table.js'
import type { Setting } from '../generator.js'
import type { Cast } from './actions.js'
import { clusterSelector, fleetOf, holder, rarely, sometimes } from './choices.js'
import type { Specimen } from './specimens.js'
import { ignoredOf, overridesOf } from './specs.js'

export const castOf = (
  all: readonly Specimen[],
  ...choices: Arbitrary<readonly [KubeObject, readonly object[]]>[]
): Cast => ({
  specimens: all,
  placements: fc
    .tuple(
      fc.oneof(...choices),
      fc.record({
        clusterSelector: sometimes(clusterSelector),
        whenExists: sometimes(fc.constant('Adopt')),
        overrides: sometimes(overridesOf(all)),
        ignoreFields: sometimes(sometimes(ignoredOf(all))),
      }),
    )
    .map(([[ref, resourceSelectors], spec]) => ({ ...ref, spec: { resourceSelectors, ...spec } })),
})

/** Placements must pay no heed to a table that sends their kinds elsewhere. */
const ROUTING = {
  home: { name: 'hub', kinds: ['v1/ConfigMap', 'v1/Secret'] },
  remotes: [{ name: 'eu', labels: { app: 'web' }, kinds: ['v1/ConfigMap'] }],
  routers: [{ kind: 'v1/ConfigMap', label: 'app', clusterLabel: 'app' }],
}

/** The objects and a placement are on the hub. Sometimes a member had one of the objects first. */
export function opening(
  { specimens: all, placements }: Cast,
  before: Arbitrary<Step[]> = fc.constant([]),
): Arbitrary<Setting> {
  const objects = fc.tuple(...all.map(({ versions }) => versions))
  const steps = fc
    .tuple(
      before,
      objects,
      fc.option(fc.tuple(holder, fc.nat(all.length - 1), fc.boolean()), { freq: 2 }),
      placements,
      fc.boolean(),
    )
    .map(([first, apply, taken, placed, settles]): Step[] => [
      ...first,
      { apply },
      ...(taken
        ? [{ cluster: taken[0], manager: 'local-team', optional: true, apply: apply[taken[1]] as KubeObject }]
        : []),
      {
        apply: taken?.[2] ? { ...placed, spec: { ...(placed.spec as object), whenExists: 'Adopt' } } : placed,
      },
      ...(settles ? [{ wait: '1s' }] : []),
    ])
  return fc.record({
    clusters: fc.constant(fleetOf()),
    routing: rarely<Setting['routing']>(fc.constant(ROUTING), fc.constant(undefined)),
    steps,
  })
}

/** Goes on from the setting with these actions, so that what they reach is common. Faults meet what they leave behind. */
export const leadingWith = (
  setting: Arbitrary<Setting>,
  ...actions: Arbitrary<Step | readonly Step[] | undefined>[]
): Arbitrary<Setting> =>
  fc.tuple(setting, fc.tuple(...actions)).map(([{ steps = [], ...rest }, drawn]) => ({
    ...rest,
    steps: [
      ...steps,
      ...drawn
        .flatMap((action) => (action ? [{ wait: '1s' }, action].flat() : []))
        .map((step) => ('wait' in step ? step : { ...step, optional: true })),
    ],
  }))
