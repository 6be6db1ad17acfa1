import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { drift, membership, onHub, onMembers } from '../actions.js'
import { holder, pick } from '../choices.js'
import { customResource, definition, withRepeatedRule } from '../custom-specimens.js'
import { clusterPlacement, DEFINITION, DEPLOYMENT, kindOf, named, placement, together } from '../objects.js'
import { castOf, opening } from '../openings.js'
import { deployment } from '../specimens.js'
import { onPlacements } from '../specs.js'

const widgets = [customResource('Widget', 'w'), customResource('Namespace', 'n')]
const definitions = ['Widget', 'Namespace'].map((kind) => definition(kind, 'v1'))
const definitionSelectors = definitions.map(({ metadata }) => ({ ...DEFINITION, name: metadata.name }))

const operatedKinds = [...widgets.map(({ ref }) => kindOf(ref)), DEPLOYMENT]

const operated = castOf(
  [...widgets, deployment],
  pick(
    ...Array<[KubeObject, object[]]>(7).fill([
      clusterPlacement('all'),
      [...definitionSelectors, ...operatedKinds],
    ]),
    [placement('p'), operatedKinds],
  ),
)

const withdrawal = onPlacements(operated)['withdraw'] as Arbitrary<Step>

export const customResources: HistoryGenerator = {
  name: 'custom resources',
  maxActions: 8,
  setting: opening(
    operated,
    fc
      .boolean()
      .map((isInstalled) => [
        { apply: definitions },
        ...(isInstalled ? [{ cluster: 'eu', apply: definitions }] : []),
      ]),
  ),
  actions: {
    onHub: fc.oneof(...Object.values(onHub(operated))),
    drift: drift(operated),
    onMember: fc.oneof(...Object.values(onMembers(operated))),
    onPlacement: fc.oneof(...Object.values({ ...onPlacements(operated), ...membership })),
    withdraw: withdrawal,
    awaitOperator: fc.tuple(holder, withdrawal).map(([cluster, withdraw]) =>
      together(
        {
          cluster,
          patch: {
            ...widgets[0]?.ref,
            metadata: { name: 'w', finalizers: ['example.com/operator'] },
          } as KubeObject,
        },
        withdraw,
      ),
    ),
    serveVersions: fc
      .tuple(pick('eu', 'eu', 'us', 'hub'), pick(['v2'], ['v2'], ['v1', 'v2'], []))
      .map(([cluster, served]) => ({ cluster, apply: definition('Widget', ...served) })),
    repeatRule: fc.constant({ patch: withRepeatedRule(definition('Widget', 'v1')) }),
    withdrawUnserved: fc
      .tuple(holder, withdrawal, pick(['v2'], ['v2'], []))
      .map(([cluster, withdraw, served]) => [
        { cluster, apply: definition('Widget', ...served) },
        { wait: '2s' },
        withdraw,
      ]),
    undefine: fc.record({
      cluster: pick('eu', 'us', 'hub'),
      delete: fc.constant(named(DEFINITION, 'widgets.example.com')),
    }),
  },
}
