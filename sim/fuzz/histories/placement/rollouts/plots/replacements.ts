import fc, { type Arbitrary } from 'fast-check'
import { anyMember, CANARY, choice, inRegion, respecify, suspend, suspension } from '../specs.js'
import { often, pick } from '../../choices.js'
import { mend, obstruct, placing } from './gates.js'
import { openingWith, plot } from './plot.js'
import { blinding, fleetMember, onClosures, onFleet, patience, repick } from '../actions.js'
import { API_VERSION, CONFIG_MAP, named } from '../../objects.js'
import { edit, lots, MEMBERS } from '../stages.js'
import type { HistoryGenerator } from '../../../generator.js'
import type { Step } from '../../../../../scenario/verbs/table.js'

const DRAIN = { drain: true }

const picking = (count: Arbitrary<number>, rest: Arbitrary<object> = fc.constant({})): Arbitrary<Step> =>
  fc
    .tuple(lots, count, pick('region', 'region', 'ring'), rest)
    .map(([resourceSelectors, count, spreadBy, spec]) =>
      placing({ resourceSelectors, pick: { count, spreadBy }, ...spec }),
    )

/** Whatever the lot, `lab` and `eu` are picked, and the others could be. */
const pickingEurope = plot(
  picking(pick(2), pick({ clusterSelector: inRegion('eu') })),
  respecify({ clusterSelector: null }),
)

const slowReplacement = plot(
  pickingEurope,
  [...obstruct('us'), ...obstruct('ap')],
  pick(['lab'], ['lab', 'eu']).map((names) => names.map((name) => fleetMember(name, DRAIN))),
  pick<Step | Step[] | undefined>(
    obstruct('eu'),
    suspend(CANARY),
    fleetMember('lab', { drain: null }),
    [{ partition: 'lab' }, { wait: '6m' }],
    undefined,
  ),
  mend('us'),
  often(fc.constant(mend('ap'))),
)

/** One replacement is not enough for both. */
const lostAndDrained = plot(
  pickingEurope,
  pick(['ap'], ['ap', 'us']).map((names) => names.map((name) => fleetMember(name, { cordon: true }))),
  { partition: 'lab' },
  { wait: '1m' },
  often(fc.constant(blinding('eu', 'ConfigMap'))),
  { wait: '5m' },
  fleetMember('eu', DRAIN),
  fleetMember('us', { cordon: null }),
)

/** With nothing to place, a new controller takes the member to answer until its first read times out. */
const outageUnseen = plot(
  picking(
    pick(2),
    pick({ clusterSelector: inRegion('eu'), resourceSelectors: [{ ...CONFIG_MAP, name: 'c' }] }),
  ),
  [{ partition: 'lab', as: 'timeout' }, { wait: '2m' }],
  [{ crash: 'now' }, { wait: '1m' }],
  often(fc.constant({ heal: 'lab' })),
)

const fewer = plot(
  picking(pick(3, 4)),
  often(suspension.map(suspend)),
  pick(2, 3).map((count) => respecify({ pick: { count } })),
  respecify({ pick: { count: 1 } }),
)

/** Ties go to a member that is not suspended, that holds copies, and that has the label. */
const more = plot(
  picking(pick(0, 1), fc.record({ suspend: pick(CANARY, inRegion('eu'), inRegion('us')) })),
  respecify({ pick: { count: 2 } }),
  suspend(null),
  [{ cluster: 'us', relabel: {} }, respecify({ pick: { count: 3 } })],
)

const pickedLater = plot(
  placing({ clusterSelector: inRegion('eu') }),
  choice.map((each) => respecify({ clusterSelector: null, pick: each })),
)

/** A FleetMember goes with its member, unless it is cordoned or drained. */
const departures = plot(
  pickingEurope,
  [fleetMember('lab', DRAIN), fleetMember('us', { cordon: true })],
  ['lab', 'us', 'ap'].map((leave) => ({ leave })),
  { apply: { ...named({ apiVersion: API_VERSION, kind: 'FleetMember' }, 'later'), spec: {} } },
  { join: { name: 'lab' } },
)

/** Which picks come and go. */
export const replacements: HistoryGenerator = {
  name: 'picks that are replaced',
  maxActions: 3,
  setting: openingWith(
    MEMBERS,
    slowReplacement,
    slowReplacement,
    slowReplacement,
    lostAndDrained,
    outageUnseen,
    fewer,
    more,
    pickedLater,
    departures,
  ),
  actions: { edit, repick, patience, mend: anyMember.map(mend), ...onClosures, ...onFleet() },
}
