import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
import { serve } from '../../../adapters/index.js'
import { accessFromFile } from '../../../adapters/kubernetes/access/kubeconfig.js'
import { ClusterClient } from '../../../adapters/kubernetes/cluster-client.js'
import { asYaml } from './manifests.js'

/** A served fleet after these steps, with the command line beside it. */
export async function servedWith(steps, members: object[] = [{ name: 'eu' }]) {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
  const clusters = [{ name: 'hub' }, ...members]
  const served = await serve({
    scenario: { version: 1, name: 'plan', clusters, steps: [...steps, { wait: '1m' }] },
    log() {},
  })
  const write = (name, text) => writeFileSync(join(folder, name), text)
  write('kubeconfig', served.kubeconfig)
  const listed = members.map(({ name, labels }) => ({ context: name, labels }))
  write(
    'fleet.yaml',
    JSON.stringify({ version: 1, kubeconfig: 'kubeconfig', hub: { context: 'hub' }, members: listed }),
  )
  const clients = {}
  for (const { name } of clusters)
    clients[name] = new ClusterClient(await accessFromFile(join(folder, 'kubeconfig'), name))
  onTestFinished(async () => {
    for (const client of Object.values(clients)) client.close()
    await served.close()
    rmSync(folder, { recursive: true })
  })
  async function run(...flags) {
    let text = ''
    const out = (more) => (text += more)
    const status = await main(['plan', '--config', 'fleet.yaml', ...flags], {
      workingFolder: folder,
      env: {},
      isTerminal: false,
      out,
      err: out,
    })
    return { status, text }
  }
  function plan(objects, ...flags) {
    write('next.yaml', asYaml(objects))
    return run('-f', 'next.yaml', '--detailed-exitcode', ...flags)
  }
  async function changes(objects, ...flags) {
    const { status, text } = await plan(objects, '--json', ...flags)
    const json = JSON.parse(text)
    const all = (json.members ?? []).flatMap(({ name, changes }) =>
      (changes ?? []).map((each) => ({ ...each, cluster: name })),
    )
    const lines = all.map(
      ({ cluster, action, object }) => `${cluster} ${action} ${object.kind} ${object.name}`,
    )
    return { ...json, status, lines, all, fields: all.flatMap(({ fields }) => fields) }
  }
  const send = (cluster, { apiVersion, kind, metadata }, request) =>
    clients[cluster].request({ apiVersion, kind, namespace: 'default', name: metadata.name, ...request })
  const apply = (body) =>
    send('hub', body, { verb: 'patch', patchType: 'apply', fieldManager: 'kubectl', force: true, body })
  return { folder, served, write, run, plan, changes, send, apply }
}
