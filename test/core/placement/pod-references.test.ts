import { expect, test } from 'vitest'
import { referencesOf } from '../../../core/placement/what-to-select/pod-references.js'
import { definition } from '../../../sim/apiserver/schema/built-in.js'

const metadata = { name: 'w', namespace: 'shop' }
const namesIn = (object) =>
  referencesOf({ metadata, ...object }).map((x) => `${x.kind} ${x.name}${x.optional ? '?' : ''}`)

/** Each path in a pod's spec that ends in the name of a ConfigMap, Secret or claim, by the server's own schema. */
function namingPaths(schema, path: string[] = []): string[][] {
  if (schema.type === 'list') return namingPaths(schema.items, [...path, '*'])
  if (schema.type === 'object')
    return [...schema.fields].flatMap(([key, x]) => namingPaths(x.schema, [...path, key]))
  const isName = /(secret|configMap)\w*\.(\*\.)?name$|\.(secret|claim)Name$/i.test(path.join('.'))
  return isName ? [path] : []
}

test('every field of a pod that names a ConfigMap, Secret or claim is followed', () => {
  const paths = namingPaths(definition('io.k8s.api.core.v1.PodSpec'))
  expect(paths.length).toBeGreaterThan(25)
  for (const path of paths) {
    const spec = path.reduceRight((inner: unknown, key) => (key === '*' ? [inner] : { [key]: inner }), 'x')
    const kind = /claim/i.test(path.join())
      ? 'PersistentVolumeClaim'
      : /configMap/.test(path.join())
        ? 'ConfigMap'
        : 'Secret'
    expect(namesIn({ apiVersion: 'v1', kind: 'Pod', spec }), path.join('.')).toEqual([`${kind} x`])
  }
})

const template = { spec: { containers: [], serviceAccount: 'runner' } }

test.each([
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'].map((kind) => [
    'apps/v1',
    kind,
    { spec: { template } },
  ]),
  ['batch/v1', 'Job', { spec: { template } }],
  ['batch/v1', 'CronJob', { spec: { jobTemplate: { spec: { template } } } }],
  ['v1', 'ReplicationController', { spec: { template } }],
  ['v1', 'PodTemplate', { template }],
  ['example.com/v1', 'Training', { spec: { roles: [{ template }] } }],
])('the template of a %s %s is found', (apiVersion, kind, fields) => {
  expect(namesIn({ apiVersion, kind, ...fields })).toEqual(['ServiceAccount runner'])
})

test('an object is optional only if every reference says so', () => {
  const volumes = [{ name: 'a', optional: true }, { name: 'b' }, { name: 'b', optional: true }].map(
    (configMap) => ({ configMap }),
  )
  expect(namesIn({ apiVersion: 'v1', kind: 'Pod', spec: { volumes } })).toEqual([
    'ConfigMap a?',
    'ConfigMap b',
  ])
})

test("a volume that a StatefulSet's claim template replaces names nothing", () => {
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'unused' } }]
  const spec = { template: { spec: { volumes } }, volumeClaimTemplates: [{ metadata: { name: 'data' } }] }
  expect(namesIn({ apiVersion: 'apps/v1', kind: 'StatefulSet', spec })).toEqual([])
})
