import { readFileSync } from 'node:fs'
import { serve } from 'fleetwright/node'
import { afterAll } from 'vitest'
import { rawClient } from '../servers/http-client.js'
import { startRealServers } from '../servers/real-servers.js'
import { kubectlFor } from './kubectl.js'

/** A real server and a served one, in that order, until the file's tests are over. */
export async function realAndServed() {
  const [real, fleet] = await Promise.all([startRealServers(['hub']), serve()])
  const clients = [rawClient(real.servers[0]!), rawClient(fleet)]
  const kubectls = [readFileSync(real.kubeconfig, 'utf8'), fleet.kubeconfig].map(kubectlFor)
  afterAll(async () => {
    for (const client of clients) client.close()
    for (const kubectl of kubectls) kubectl.remove()
    await Promise.all([real.stop(), fleet.close()])
  })
  return { real, clients, kubectls }
}
