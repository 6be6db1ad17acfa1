import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type KubeObject, placementCrds } from 'fleetwright'
import { serve, start, type StartOptions } from 'fleetwright/node'
import { expect, onTestFinished } from 'vitest'

const MAPS = '/api/v1/namespaces/default/configmaps'
export const LEASE = '/apis/coordination.k8s.io/v1/namespaces/default/leases/fleetwright'
export const HEAD = 'version: 1\nhub: { context: hub }\nlease: { namespace: default }\nlisten: 127.0.0.1:0\n'

/** The fields that tests read, of whichever object, list or Status has them. */
export interface Answer {
  kind: string
  code: number
  message: string
  items: (KubeObject & { data: { value: string } })[]
  spec: { holderIdentity: string }
  status?: { conditions: { type: string; status: string }[] }
}

export const eventually = <A>(read: () => A) => expect.poll(read, { timeout: 40_000, interval: 50 })

/** Simulated clusters without controllers, a folder with their kubeconfig, and a way to start on them. */
export async function servedFleet(...members: string[]) {
  const clusters = ['hub', ...members].map((name) => ({ name }))
  const served = await serve({ scenario: { version: 1, name: 'bare', clusters, controllers: [], steps: [] } })
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-start-'))
  const kubeconfig = join(folder, 'kubeconfig')
  writeFileSync(kubeconfig, served.kubeconfig)
  onTestFinished(async () => {
    await served.close()
    rmSync(folder, { recursive: true })
  })

  async function ask(cluster: string, path: string, body?: object, method = body ? 'POST' : 'GET') {
    const { url } = served.clusters.find(({ name }) => name === cluster)!
    const headers = { 'content-type': 'application/json' }
    return (
      await fetch(url + path, { method, headers, body: body && JSON.stringify(body) })
    ).json() as Promise<Answer>
  }

  return {
    served,
    folder,
    kubeconfig,
    ask,
    addMap: (name: string) => ask('hub', MAPS, { metadata: { name, labels: { placed: 'yes' } } }),
    names: async (cluster: string) =>
      (await ask(cluster, `${MAPS}?labelSelector=placed`)).items.map(({ metadata }) => metadata.name),
    async place() {
      for (const crd of placementCrds)
        await ask('hub', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd)
      const placement = {
        apiVersion: 'fleetwright.dev/v1alpha1',
        kind: 'Placement',
        metadata: { name: 'maps' },
        spec: {
          resourceSelectors: [
            { apiVersion: 'v1', kind: 'ConfigMap', labelSelector: { matchLabels: { placed: 'yes' } } },
          ],
          clusterSelector: { matchLabels: { env: 'prod' } },
        },
      }
      const path = '/apis/fleetwright.dev/v1alpha1/namespaces/default/placements'
      await eventually(async () => (await ask('hub', path, placement)).kind).toBe('Placement')
    },
    async start(options: StartOptions) {
      const lines: string[] = []
      const running = await start({ kubeconfig, log: (line) => lines.push(line), ...options })
      onTestFinished(() => running.stop())
      const page = async (path: string) => {
        const response = await fetch(running.url + path)
        return `${response.status} ${await response.text()}`.trim()
      }
      return { ...running, page, log: () => lines.join('\n') }
    },
  }
}
