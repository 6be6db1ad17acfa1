import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { parseAllDocuments } from 'yaml'
import { main } from '../../../adapters/cli/program.js'
import { Sources } from '../../../adapters/scenarios/sources.js'
import { copier } from '../../../docs/examples/copier.js'
import { explainFailure } from '../../../sim/scenario/results/explain.js'
import { loadOptionsOf, simulateScenario } from '../../../sim/scenario/run.js'
import { granted } from '../../sim/scenario/permissions/granted.js'

const workingFolder = fileURLToPath(new URL('../../..', import.meta.url))

async function cli(...argv) {
  let [out, err] = ['', '']
  const io = { workingFolder, env: {}, isTerminal: false, out: (x) => (out += x), err: (x) => (err += x) }
  const status = await main(argv, io)
  return { status, out, err, objects: parseAllDocuments(out).map((each) => each.toJS()) }
}

/** What went wrong when a scenario was played under these rights. */
function faultUnder(file, hub, member, options = {}) {
  const { controllerNames, invariantNames } = loadOptionsOf(options)
  const [{ right }] = new Sources(workingFolder).scenarios(file, controllerNames, invariantNames)
  const { failure } = simulateScenario({ scenario: granted(right.scenario, hub, member) }, options)
  return failure && explainFailure(failure).join('\n')
}

const PLACING = 'test/adapters/install/fixtures/placing.yaml'
const COPYING = 'test/adapters/install/fixtures/copying.yaml'
const WITH_COPIER = ['--controller', 'test/adapters/install/fixtures/copier.ts']

describe('run --rbac', () => {
  test('prints what a controller used and no more, for the hub and for members', async () => {
    const { status, err, objects } = await cli('run', COPYING, '--rbac', ...WITH_COPIER)
    const identity = {
      apiGroups: [''],
      resources: ['namespaces'],
      resourceNames: ['kube-system'],
      verbs: ['get'],
    }
    const maps = (verbs) => ({ apiGroups: [''], resources: ['configmaps'], verbs })
    const subjects = [{ kind: 'ServiceAccount', namespace: 'shop', name: 'copier' }]
    expect([status, err]).toEqual([0, expect.stringContaining('Passed')])
    expect(objects).toMatchObject([
      { kind: 'ClusterRole', rules: [maps(['list', 'watch']), identity] },
      { kind: 'ClusterRoleBinding', subjects },
      { kind: 'ClusterRole', rules: [maps(['create', 'patch']), identity] },
      { kind: 'ClusterRoleBinding', subjects },
    ])
  })

  test('prints roles under which the life of a placement passes, each on its own site', async () => {
    const { status, objects } = await cli('run', PLACING, '--rbac')
    expect(status).toBe(0)
    const forSite = (other) => ({
      account: 'kube-system/fleetwright',
      objects: objects.filter(({ metadata }) => metadata.labels?.['fleetwright.dev/site'] !== other),
    })
    expect(faultUnder(PLACING, forSite('member'), forSite('hub'))).toBeUndefined()
    expect(faultUnder(PLACING, forSite('member'), forSite('member'))).toContain('Missing permissions')
    expect(JSON.stringify(objects)).not.toContain('*')
  })

  test('prints nothing for a scenario that fails, and goes with no other output', async () => {
    const failing = await cli('run', 'test/adapters/install/fixtures/unmet.yaml', '--rbac')
    expect(failing).toMatchObject({
      status: 1,
      out: '',
      err: expect.stringContaining('No roles are printed'),
    })
    expect((await cli('run', '--rbac', '--json')).status).toBe(2)
    expect((await cli('run', '--rbac', '--kubeconfig', 'a')).status).toBe(2)
    expect((await cli('run', COPYING, '--rbac', '--exec', 'a')).err).toContain('cannot be used with')
  })
})

describe('fleetwright manifests', () => {
  async function grantOf(...flags) {
    const { objects } = await cli('manifests', ...flags)
    const { namespace, name } = objects.find(({ kind }) => kind === 'ServiceAccount').metadata
    return { account: `${namespace}/${name}`, objects }
  }
  const installed = async (...flags) => [await grantOf(...flags), await grantOf(...flags, '--member')]

  test('grants all that the life of a placement needs', async () => {
    expect(faultUnder(PLACING, ...(await installed()))).toBeUndefined()
  })

  test('grants all that the life of a placement needs with only its own resources', async () => {
    const resources = 'configmaps,secrets,serviceaccounts,deployments.apps'
    const roles = 'roles.rbac.authorization.k8s.io,rolebindings.rbac.authorization.k8s.io'
    expect(faultUnder(PLACING, ...(await installed('--resources', `${resources},${roles}`)))).toBeUndefined()
    expect(faultUnder(PLACING, ...(await installed('--resources', resources)))).toContain('"roles"')
  })

  test("grants all that a user's controller needs", async () => {
    const [hub, member] = await installed(...WITH_COPIER)
    expect(faultUnder(COPYING, hub, member, { controllers: [copier] })).toBeUndefined()
  })
})
