import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
import { eventually, HEAD, LEASE, servedFleet } from '../operator/served-fleet.js'
import { startProcess } from '../operator/start-process.js'

it("runs a module's controllers and services, and frees the Lease on SIGTERM", async () => {
  const fleet = await servedFleet()
  await fleet.addMap('a')
  const [config, module, loads] = ['fleet.yaml', 'mine.mjs', 'loads'].map((name) => join(fleet.folder, name))
  writeFileSync(config!, `${HEAD}members: []\nkubeconfig: kubeconfig\ncontrollers: [mine]\n`)
  writeFileSync(
    module!,
    `import { appendFileSync } from 'node:fs'
    import { call, log } from 'fleetwright'
    await appendFileSync(${JSON.stringify(loads)}, 'once')
    setInterval(() => {}, 1000)
    export const services = { greet: async (name) => 'hello ' + name }
    export const controllers = [{
      name: 'mine',
      watches: [{ apiVersion: 'v1', kind: 'ConfigMap' }],
      *reconcile({ name }) { yield* log('debug', yield* call('greet', name)) },
    }]`,
  )
  const running = startProcess('--config', config!, '--controller', module!, '--log-level', 'debug')
  onTestFinished(async () => void (await running.end('SIGKILL')))
  await eventually(() => running.lines).toContainEqual(
    expect.objectContaining({ level: 'debug', msg: 'hello a', controller: 'mine' }),
  )
  expect(await running.end('SIGTERM')).toBe(0)
  expect((await fleet.ask('hub', LEASE)).spec.holderIdentity).toBe('')
  expect(readFileSync(loads!, 'utf8')).toBe('once')
})

it.each([
  [[], '--config'],
  [['--config', 'absent.yaml'], 'cannot read absent.yaml'],
  [['--config', 'absent.yaml', '--listen', '80'], '--listen: expected an address'],
  [['--config', 'absent.yaml', '--log-level', 'loud'], 'debug, info, warn, error'],
])('exits with 2 on %j', async (args, message) => {
  let text = ''
  const write = (more: string) => void (text += more)
  const io = { workingFolder: import.meta.dirname, env: {}, isTerminal: false, out: write, err: write }
  expect(await main(['start', ...args], io)).toBe(2)
  expect(text).toContain(message)
})
