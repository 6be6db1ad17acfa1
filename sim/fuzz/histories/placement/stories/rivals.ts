import fc from 'fast-check'
import { NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { membership, onHub, onMembers } from '../actions.js'
import { holder, often, pick } from '../choices.js'
import { bare, clusterPlacement, CONFIG_MAP, named, placement, SECRET } from '../objects.js'
import { castOf, leadingWith, opening } from '../openings.js'
import { configMap, secret, shop } from '../specimens.js'
import { onPlacements, uninstall } from '../specs.js'

const inShop = [configMap('a', 'shop'), secret('s', 'shop')]
const shopKinds = [CONFIG_MAP, SECRET].map((kind) => ({ ...kind, namespace: 'shop' }))

const RIVALS = [
  placement('p', 'shop'),
  placement('q', 'shop'),
  clusterPlacement('all'),
  clusterPlacement('too'),
]

const contended = castOf(
  [shop, ...inShop],
  fc.tuple(pick(...RIVALS.slice(0, 2)), pick<object[]>([CONFIG_MAP], [CONFIG_MAP, SECRET])),
  fc.tuple(
    pick(...RIVALS.slice(2)),
    pick<object[]>([{ ...NAMESPACE, name: 'shop' }, ...shopKinds], [{ ...NAMESPACE, name: 'shop' }]),
  ),
)

const rename = contended.placements.map((next): Step[] => [
  { apply: next },
  { delete: RIVALS.filter(({ metadata }) => metadata.name !== next.metadata.name) },
])

/** The copies go, and the first to make one again is held up, so that the others have their chance. */
const scramble: Step[] = ['eu', 'us'].flatMap((cluster) => [
  { cluster, failRequests: { verb: 'patch', kind: 'ConfigMap', status: 500, times: 1 } },
  { cluster, delete: named(CONFIG_MAP, 'a', 'shop') },
])

export const rivals: HistoryGenerator = {
  name: 'rivals',
  maxActions: 12,
  setting: leadingWith(
    opening(contended),
    fc.tuple(contended.placements, contended.placements).map((others) => [{ wait: '1s' }, { apply: others }]),
    often(fc.constant(scramble)),
    fc.oneof(
      { arbitrary: uninstall(contended), weight: 2 },
      { arbitrary: rename, weight: 3 },
      fc.constant(undefined),
    ),
  ),
  actions: {
    ...onPlacements(contended),
    ...membership,
    rename,
    renameSlowly: rename.map(([apply, remove]) => [apply, { wait: '1s' }, remove] as Step[]),
    onHub: fc.oneof(...Object.values(onHub(contended))),
    onMember: fc.oneof(...Object.values(onMembers(contended))),
    removeCopy: fc.record({ cluster: holder, delete: fc.constant(named(CONFIG_MAP, 'a', 'shop')) }),
    uninstall: uninstall(contended),
    abandon: fc
      .tuple(holder, contended.placements)
      .map(([name, abandoned]): Step[] => [
        { partition: name },
        { patch: { ...bare(abandoned), spec: { whenDeleted: 'Orphan' } } },
        { delete: bare(abandoned) },
        { wait: '1s' },
        { heal: name },
      ]),
  },
}
