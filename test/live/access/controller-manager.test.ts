import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { simulate } from 'fleetwright/sim'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { runningStatus } from '../../../sim/models/pods/pod-runner.js'
import { printedAssets, startControlPlane, writeCredentials } from '../../adapters/envtest/control-plane.js'
import { deployment } from '../../adapters/server/samples.js'
import { startControllerManager } from '../servers/controller-manager.js'
import { builtPackage } from '../../built-package.js'

const PATIENCE = { timeout: 180_000, interval: 200 }
const HOME = '/api/v1/namespaces/default'
const DEPLOYMENTS = '/apis/apps/v1/namespaces/default/deployments'
const RBAC = 'rbac.authorization.k8s.io/v1'
const merge = 'application/merge-patch+json'

const cleanups = []
let client
let manager

function kubeconfigOf(server, caFile, { cert, key }) {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'a', cluster: { server, 'certificate-authority': caFile } }],
    users: [{ name: 'a', user: { 'client-certificate-data': btoa(cert), 'client-key-data': btoa(key) } }],
    contexts: [{ name: 'a', context: { cluster: 'a', user: 'a' } }],
    'current-context': 'a',
  })
}

// The manager has only the rights of its default role, and each of its controllers those of its own account.
beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
  cleanups.push(() => rmSync(folder, { recursive: true }))
  const credentials = writeCredentials(folder)
  const plane = await startControlPlane(
    printedAssets(builtPackage(), { XDG_CACHE_HOME: folder }),
    credentials,
  )
  cleanups.push(plane.stop)
  client = plane.client
  const user = credentials.users.user('system:kube-controller-manager')
  writeFileSync(join(folder, 'kubeconfig'), kubeconfigOf(plane.url, credentials.caFile, user))
  manager = startControllerManager(join(folder, 'kubeconfig'), [
    '--use-service-account-credentials',
    '--leader-elect=true',
    '--kube-api-qps=500',
    '--kube-api-burst=500',
    `--flex-volume-plugin-dir=${join(folder, 'plugins')}`,
    `--root-ca-file=${credentials.caFile}`,
  ])
  cleanups.push(manager.stop)
})
afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup()
})

const read = async (path) => (await client.request('GET', path)).body
const pods = async () => (await read(`${HOME}/pods`)).items

/** No kubelet runs, so this starts the pods, until the Deployment has them all. Gives their images. */
async function rolledOut() {
  const progress = async () => {
    manager.assertRunning()
    for (const pod of (await pods()).filter(({ status }) => status.phase !== 'Running')) {
      const body = { ...pod, status: runningStatus(pod, Date.now()) }
      await client.request('PUT', `${HOME}/pods/${pod.metadata.name}/status`, { body })
    }
    const { metadata, status } = await read(`${DEPLOYMENTS}/web`)
    return { ...status, isCurrent: status.observedGeneration === metadata.generation }
  }
  await expect
    .poll(progress, PATIENCE)
    .toMatchObject({ isCurrent: true, replicas: 2, updatedReplicas: 2, readyReplicas: 2 })
  return (await pods()).map(({ spec }) => spec.containers[0].image)
}

test('it rolls a Deployment out and on, and collects what that leaves', async () => {
  await client.request('POST', DEPLOYMENTS, { body: deployment('web') })
  expect(await rolledOut()).toEqual(['web:1', 'web:1'])
  const body = deployment('web', [{ name: 'web', image: 'web:2' }])
  await client.request('PATCH', `${DEPLOYMENTS}/web`, { body, contentType: merge })
  expect(await rolledOut()).toEqual(['web:2', 'web:2'])
  await client.request('DELETE', `${DEPLOYMENTS}/web`)
  await expect.poll(pods, PATIENCE).toEqual([])
})

const outline = ({ rules, metadata }) => [rules, metadata.managedFields.map(({ time, ...owner }) => owner)]

test('it aggregates the default roles as the model does', async () => {
  const fleet = simulate({ controllers: [], serviceAccount: 'default/a' })
  for (const name of ['view', 'edit', 'admin']) {
    const modelled = fleet.get({ apiVersion: RBAC, kind: 'ClusterRole', metadata: { name } })!
    const real = async () => outline(await read(`/apis/${RBAC}/clusterroles/${name}`))
    expect(modelled.rules.length).toBeGreaterThan(10)
    await expect.poll(real, PATIENCE).toEqual(outline(modelled))
  }
})

test('each controller has an account, and is refused nothing until that loses its role', async () => {
  const log = () => readFileSync(join(manager.folder, 'kube-controller-manager.log'), 'utf8')
  expect(log().match(/.*(?:is forbidden|Unauthorized|not modelled).*/g)).toBeNull()
  await client.request('DELETE', `/apis/${RBAC}/clusterrolebindings/system:controller:deployment-controller`)
  await client.request('POST', DEPLOYMENTS, { body: deployment('refused') })
  await expect
    .poll(log, PATIENCE)
    .toMatch(/system:serviceaccount:kube-system:deployment-controller\\?" cannot/)
})
