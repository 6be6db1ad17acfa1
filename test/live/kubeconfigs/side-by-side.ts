import { execFile } from 'node:child_process'
import { expect, onTestFinished, vi } from 'vitest'
import { accessFromFile } from '../../../adapters/kubernetes/access/kubeconfig.js'
import { useProxyVariables } from '../../adapters/kubernetes/mock-proxy.js'
import { clientWith, GET, messageOf, scratchFolder } from '../../adapters/kubernetes/mock-server.js'
import { findProgram } from '../servers/programs.js'

export const MAPS_PATH = '/api/v1/namespaces/default/configmaps'

export const kubectl = (files, args, env = {}) =>
  new Promise<{ works: boolean; said: string }>((resolve) => {
    // KUBERNETES_MASTER replaces the address that kubectl tries when it finds no server.
    const options = {
      env: {
        PATH: process.env.PATH,
        KUBERNETES_MASTER: 'https://127.0.0.1:0',
        HOME: scratchFolder(),
        KUBECONFIG: files,
        ...env,
      },
    }
    execFile(findProgram('kubectl'), ['--context', 'hub', ...args], options, (error, out, err) =>
      resolve({ works: !error, said: out + err }),
    ).stdin.end(args.includes('-') ? '{}' : undefined)
  })

async function fleetwright(files, request) {
  const client = clientWith(await accessFromFile(files, 'hub'))
  const response = await client.request(request)
  client.close()
  return { works: response.status === 200, said: messageOf(response) }
}

/**
 * Sends one request with kubectl and one with Fleetwright, and expects both to work or both to fail,
 * and `observe` to find the same after each. It gives what they agree on, and what each said.
 */
export async function sideBySide(files, observe = () => undefined, { env = {}, writes = false } = {}) {
  const args = writes ? ['create', '--raw', MAPS_PATH, '-f', '-'] : ['get', '--raw', `${MAPS_PATH}/a`]
  const theirs = await kubectl(files, args, env)
  const expected = { works: theirs.works, observed: observe() }
  onTestFinished(() => void vi.unstubAllEnvs())
  useProxyVariables(env)
  const ours = await fleetwright(files, writes ? { ...GET, verb: 'create', body: {} } : GET).catch(
    ({ message }) => ({ works: false, said: message }),
  )
  expect({ works: ours.works, observed: observe() }, `${theirs.said} / ${ours.said}`).toEqual(expected)
  return { ...expected, theirs: theirs.said, ours: ours.said }
}
