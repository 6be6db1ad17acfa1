import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { expect, it, onTestFinished } from 'vitest'
import { findProgram } from './servers/programs.js'
import { startRealServers } from './servers/real-servers.js'

const execute = promisify(execFile)
const CLI = ['--import', resolve('node_modules/tsx/dist/loader.mjs'), resolve('adapters/cli/main.ts')]
const lastPart = readFileSync('docs/tutorial.md', 'utf8').split('## Run it on real clusters')[1]
const commands = (program: string) =>
  [...lastPart.matchAll(new RegExp(`^${program} (.*)`, 'gm'))].map(([, line]) => line.split(' '))

it("runs the commands of the tutorial's last part", async () => {
  const real = await startRealServers(['hub', 'eu'])
  onTestFinished(() => real.stop())
  const cwd = join(dirname(real.kubeconfig), 'project')
  const copy = (from: string, to: string) => cpSync(resolve('docs/examples/tutorial', from), join(cwd, to))
  copy('fixed/mirror.ts', 'mirror.ts')
  copy('story.yaml', 'story.yaml')
  copy('fleet.yaml', 'fleet.yaml')
  copy(real.kubeconfig, 'kubeconfig')
  const kubectl = async (args: string[]) => (await execute(findProgram('kubectl'), args, { cwd })).stdout
  const inMember = '--kubeconfig kubeconfig --context eu get configmaps -l share=yes -o json'.split(' ')
  const copies = async () => JSON.parse(await kubectl(inMember)).items

  const [replay, start] = commands('npx fleetwright')
  await execute(process.execPath, [...CLI, ...replay], { cwd })
  expect(await copies()).toEqual([])

  const controller = spawn(process.execPath, [...CLI, ...start], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  onTestFinished(() => void controller.kill('SIGKILL'))
  const exit = once(controller, 'exit')
  await Promise.race([once(controller.stdout, 'data'), exit])
  for (const args of commands('kubectl')) await kubectl(args)
  expect(await copies()).toMatchObject([{ metadata: { name: 'greeting' }, data: { text: 'hello' } }])
  controller.kill('SIGINT')
  expect(await exit).toEqual([0, null])
})
