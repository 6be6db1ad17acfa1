import fc, { type Arbitrary } from 'fast-check'
import { clusterSelector, pick, rarely, sometimes } from '../choices.js'

const noting = (where: string): object => ({ metadata: { annotations: { where } } })
const inPod = (spec: object): object => ({ spec: { template: { spec } } })

const ofAnyKind = rarely(
  pick(noting('${cluster.region}'), { metadata: { name: '${cluster.name}' } }, { $patch: 'delete' }),
  pick(noting('${cluster.name} in ${cluster.labels.region}'), noting('${cluster.labels.env} ${HOME}'), {
    metadata: { annotations: null },
  }),
)

const BY_KIND: Readonly<Record<string, readonly object[]>> = {
  ConfigMap: [{ data: { k: '${cluster.labels.region}' } }, { data: { k: null, own: '${cluster.name}' } }],
  Deployment: [
    inPod({ containers: [{ name: 'web', image: 'web:${cluster.name}' }] }),
    inPod({ containers: [{ name: 'side', image: 'side:1', command: null }] }),
    inPod({ containers: [{ image: 'nameless:1' }] }),
    inPod({
      containers: [
        { name: 'web', $patch: 'delete' },
        { name: 'other', image: 'other:1' },
      ],
    }),
  ],
  // To a custom resource, a directive is a field like any other.
  Widget: [{ spec: { size: null, parts: ['${cluster.name}'] } }, { spec: { $patch: 'replace', size: 3 } }],
}

/** One or two `merge` overrides of these kinds. */
export function mergesOf(...kinds: readonly string[]): Arbitrary<object[]> {
  const override = fc.oneof(
    ...kinds.map((kind) =>
      fc.record({
        target: fc.constant({ kind }),
        clusterSelector: sometimes(clusterSelector),
        merge: fc.oneof(ofAnyKind, ...(BY_KIND[kind] ?? []).map((merge) => fc.constant(merge))),
      }),
    ),
  )
  return fc.oneof(fc.tuple(override), fc.tuple(override, override))
}
