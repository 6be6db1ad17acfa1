import fc, { type Arbitrary } from 'fast-check'
import { mergePatch } from '../../../../../core/objects/json/merge-patch.js'
import { identityOf, type KubeObject } from '../../../../../core/objects/object.js'
import { sha256 } from '../../../../../core/objects/text/sha256.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { remake } from '../actions.js'
import { bare, kindOf, placement, withMetadata } from '../objects.js'
import { claim, job, pod, service, serviceAccount, type Specimen } from '../specimens.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'

const OWNER = 'Placement/default/p'
const mark = (name: string): string => `fleetwright.dev/${name}`

/** A copy as release 0.1.0 wrote it: with what the hub's admission had added, and without the later marks. */
const inherited = (object: KubeObject, admitted: object): Step => ({
  cluster: MEMBER,
  manager: 'fleetwright',
  apply: withMetadata(mergePatch(object, { spec: admitted }) as KubeObject, {
    labels: { [mark('placed-by')]: sha256(OWNER).slice(0, 32) },
    annotations: {
      [mark('placed-by')]: OWNER,
      [mark('placed-object')]: identityOf(withMetadata(object, { namespace: 'default' })),
      [mark('placed-digest')]: 'of-other-rules',
    },
  }),
})

const POD_ADMISSIONS = {
  priority: 0,
  preemptionPolicy: 'PreemptLowerPriority',
  serviceAccountName: 'default',
  serviceAccount: 'default',
  nodeName: 'hub-node',
}

const SUBJECTS: readonly (readonly [Specimen, object])[] = [
  [pod, POD_ADMISSIONS],
  [claim, { storageClassName: 'hub-disks' }],
  [service, { ipFamilies: ['IPv4'], ipFamilyPolicy: 'SingleStack' }],
  [job, {}],
]
const specimens = [...SUBJECTS.map(([each]) => each), serviceAccount]

const pulling = (...names: string[]): KubeObject => ({
  ...serviceAccount.ref,
  imagePullSecrets: names.map((name) => ({ name })),
})

const unmarked = (ref: KubeObject, ...names: string[]): KubeObject =>
  withMetadata(ref, { annotations: Object.fromEntries(names.map((name) => [mark(name), null])) })

/** The account has no record of which pull secrets are the hub's, as the member appends one and the hub changes its own. */
const pullSecrets: Arbitrary<Step[]> = fc
  .tuple(
    fc.subarray(['corp', 'mirror']),
    fc.subarray(['registry']),
    fc.subarray(['corp', 'other']),
    fc.boolean(),
  )
  .map(([first, appended, second, isAtOnce]) => {
    const append = [
      { cluster: MEMBER, patch: unmarked(serviceAccount.ref, 'placed-pull-secrets') },
      { cluster: MEMBER, patch: pulling(...first, ...appended) },
    ]
    // If more than the list changes, only the list's owner still tells whose it is.
    const more = appended.length === 0 && { automountServiceAccountToken: false }
    const change = [{ apply: { ...pulling(...second), ...more } }]
    const fresh = [{ cluster: MEMBER, delete: serviceAccount.ref }]
    return inRounds([
      [{ apply: pulling(...first) }],
      fresh,
      ...(isAtOnce ? [[...append, ...change]] : [append, change]),
    ])
  })

/** Each object is made again on the hub, and its copy may not say which one it was made from. */
const remaking: Arbitrary<Step[]> = fc
  .tuple(fc.boolean(), ...SUBJECTS.map(([{ versions }]) => versions))
  .map(([isMarked, ...objects]) =>
    objects.flatMap((object) => [
      ...(isMarked ? [] : [{ cluster: MEMBER, patch: unmarked(bare(object), 'source-uid') }]),
      ...remake(object),
    ]),
  )

/** The controller meets what release 0.1.0 left on a member. */
export const upgrades: HistoryGenerator = tourOf(
  'upgrades',
  fc
    .tuple(
      fc.tuple(
        ...SUBJECTS.map(([{ versions }, admitted]) =>
          versions.map((object) => [{ apply: object }, inherited(object, admitted)]),
        ),
      ),
      several(2, pullSecrets),
      several(2, remaking),
    )
    .map(([pairs, accounts, remakes]) => [
      ...inRounds([
        [
          ...pairs.flat(),
          {
            apply: {
              ...placement('p'),
              spec: { resourceSelectors: specimens.map(({ ref }) => kindOf(ref)) },
            },
          },
        ],
      ]),
      ...accounts.flat(),
      ...inRounds(remakes, '2s'),
    ]),
  remaking,
)
