import * as E from 'fp-ts/lib/Either.js'
import { expect, it } from 'vitest'
import { parseAllDocuments } from 'yaml'
import { main } from '../../../adapters/cli/program.js'
import { parseConfig } from '../../../adapters/operator/config.js'

async function manifests(...flags) {
  let [out, err] = ['', '']
  const io = {
    workingFolder: '.',
    env: {},
    isTerminal: false,
    out: (x) => (out += x),
    err: (x) => (err += x),
  }
  const status = await main(['manifests', ...flags], io)
  const [objects, modern] = ['1.1', '1.2'].map((version) =>
    parseAllDocuments(out, { version }).map((x) => x.toJS()),
  )
  expect(modern).toEqual(objects)
  return { status, out, err, objects, named: (kind) => objects.find((x) => x.kind === kind) }
}

it('prints each object after those that it needs', async () => {
  const { objects } = await manifests()
  expect(objects.map(({ kind }) => kind).join(' ')).toBe(
    `${'CustomResourceDefinition '.repeat(5)}Namespace ServiceAccount ClusterRole ClusterRoleBinding Role RoleBinding ConfigMap Deployment`,
  )
  expect((await manifests('--crds')).objects).toEqual(objects.slice(0, 5))
})

it.each(['ops', 'no', 'y', '1e3', '0o17', '2001-01-01', 'null'])(
  'keeps the namespace %s as text, in the configuration too',
  async (namespace) => {
    const { objects, named } = await manifests('--namespace', namespace, '--image', 'team/fw:1')
    expect(objects.filter(({ kind }) => kind === 'Namespace').map((x) => x.metadata.name)).toEqual([
      namespace,
      'fleetwright-system',
    ])
    expect(named('Deployment')).toMatchObject({
      metadata: { namespace },
      spec: { replicas: 2, template: { spec: { containers: [{ image: 'team/fw:1' }] } } },
    })
    const config = parseConfig({ file: 'fleet.yaml', text: named('ConfigMap').data['fleet.yaml'] }, '/')
    expect(config).toMatchObject(
      E.right({ lease: { namespace, name: 'fleetwright' }, listen: { host: '::', port: 8080 } }),
    )
  },
)

it('lets the hub account write no kind by wildcard, and no role', async () => {
  const { rules } = (await manifests()).named('ClusterRole')
  const broad = rules.filter((x) => x.resources.includes('*') || x.apiGroups[0].startsWith('rbac'))
  expect(broad.flatMap(({ verbs }) => verbs)).toEqual(['get', 'list', 'watch'])
})

it('keeps both accounts to the resources that are named', async () => {
  for (const flags of [[], ['--member']]) {
    const { rules } = (await manifests(...flags, '--resources', 'services,deployments.apps')).named(
      'ClusterRole',
    )
    expect(JSON.stringify(rules)).not.toMatch(/\*|escalate|bind|statefulsets/)
    expect(rules).toContainEqual(expect.objectContaining({ apiGroups: ['apps'], resources: ['deployments'] }))
  }
})

it.each([
  [['--namespace', 'Ops\u001b'], '--namespace must be'],
  [['--image', 'a\nkind: Pod'], '--image must be'],
  [['--resources', 'apps/v1/Deployment'], '--resources must be'],
  [['--crds', '--member'], 'cannot be used with'],
])('refuses %j', async (flags, message) => {
  const { status, out, err } = await manifests(...flags)
  expect({ status, out }).toEqual({ status: 2, out: '' })
  expect(err).toContain(message)
  expect(err).not.toContain('\u001b')
})
