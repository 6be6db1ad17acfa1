import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, test } from 'vitest'
import { compiledSources } from './built-package.js'

const CLIENT = '@kubernetes/client-node'
const root = fileURLToPath(new URL('..', import.meta.url))
const scratch = mkdtempSync(join(tmpdir(), 'fleetwright-imports-'))
afterAll(() => rmSync(scratch, { recursive: true }))

const moduleOf = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`

const hooks = moduleOf(`
  import { appendFileSync } from 'node:fs'
  export function load(url, context, next) {
    appendFileSync(process.env.LOADED, url + '\\n')
    return next(url, context)
  }`)

// The hooks do not see what is loaded by require.
const recorder = moduleOf(`
  import { appendFileSync } from 'node:fs'
  import { createRequire, register } from 'node:module'
  register(${JSON.stringify(hooks)})
  const { cache } = createRequire(process.env.LOADED)
  process.on('exit', () => appendFileSync(process.env.LOADED, Object.keys(cache).join('\\n')))`)

/** Runs the compiled form of a source file. */
async function runNode(source: string, ...args: string[]) {
  const compiled = compiledSources()
  const LOADED = join(mkdtempSync(join(scratch, 'run-')), 'loaded')
  const options = { cwd: root, env: { ...process.env, LOADED } }
  const status = await new Promise((resolve) =>
    execFile(
      process.execPath,
      [`--import=${recorder}`, join(compiled, source.replace(/ts$/, 'js')), ...args],
      options,
    ).on('close', resolve),
  )
  const paths = readFileSync(LOADED, 'utf8').replaceAll('\\', '/')
  const names = [...paths.matchAll(/.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/g)].map(([, name]) => name)
  const sources = [...paths.matchAll(/^file:[^?\n]+/gm)].map(([url]) =>
    relative(compiled, fileURLToPath(url)).replaceAll('\\', '/').replace(/js$/, 'ts'),
  )
  return {
    status,
    packages: [...new Set(names)],
    from: (folder) => sources.filter((file) => file.startsWith(folder)),
  }
}

test('importing fleetwright loads neither YAML, fast-check nor the Kubernetes client', async () => {
  const { status, packages, from } = await runNode('core/index.ts')
  expect(status).toBe(0)
  expect(packages).toContain('io-ts')
  expect([...from('core/documents/'), ...from('core/kinds/')]).toEqual([])
  for (const name of ['yaml', 'fast-check', CLIENT]) expect(packages).not.toContain(name)
})

test('importing fleetwright/kinds loads nothing else', async () => {
  const { from, packages } = await runNode('core/kinds/index.ts')
  expect(from('core/')).toEqual(['core/kinds/index.ts', 'core/kinds/kinds.generated.ts'])
  expect(packages).not.toContain('io-ts')
})

test('the command line loads no codecs before it knows its command, so that serve starts soon', async () => {
  const { status, packages } = await runNode('adapters/cli/main.ts', '--help')
  expect([status, packages]).toEqual([0, expect.arrayContaining(['commander'])])
  expect(packages).not.toContain('io-ts')
})

test('fleetwright run does not load the Kubernetes client', async () => {
  const { status, packages, from } = await runNode('adapters/cli/main.ts', 'run')
  expect(status).toBe(0)
  expect(packages).toContain('io-ts')
  expect(from('sim/')).not.toEqual([])
  expect(packages).not.toContain(CLIENT)
})

test('fleetwright run loads the client once it has a kubeconfig to read', async () => {
  const kubeconfig = join(scratch, 'kubeconfig')
  writeFileSync(kubeconfig, '{"apiVersion":"v1","kind":"Config","clusters":[],"users":[],"contexts":[]}')
  const { status, packages } = await runNode('adapters/cli/main.ts', 'run', '--kubeconfig', kubeconfig)
  expect(status).toBe(2)
  expect(packages).toContain(CLIENT)
})

function written(name: string, text: string) {
  writeFileSync(join(scratch, name), text)
  return join(scratch, name)
}

// The kubeconfig lacks the hub, so that a command ends when it would first connect.
written('no-contexts', '{"apiVersion":"v1","kind":"Config","clusters":[],"users":[],"contexts":[]}')
const config = written(
  'fleet.yaml',
  '{ version: 1, kubeconfig: no-contexts, hub: { context: hub }, members: [] }',
)
const moduleThat = (name: string, imports: string) =>
  written(
    name,
    `${imports}
     export const controllers = [{ name: 'idle', watches: [], *reconcile() {} }]
     export const invariants = [{ name: 'holds', atRest() {} }]`,
  )

test.each([
  ['--help', [], 0, 'cli/program.ts'],
  ['manifests', [], 0, 'install/manifests.ts'],
  ['manifests', ['--controller', 'docs/examples/operator/src/main.ts'], 0, 'install/own-controllers.ts'],
  ['plan', ['--config', config], 2, 'kubernetes/access/kubeconfig.ts'],
  ['start', ['--config', config], 2, 'kubernetes/access/kubeconfig.ts'],
  [
    'start',
    [
      '--config',
      config,
      '--controller',
      moduleThat('plain.ts', "import 'fleetwright'; import 'fleetwright/kinds'"),
    ],
    2,
    'operator/launch.ts',
  ],
])('fleetwright %s loads nothing of the simulator (%#)', async (command, flags, expected, reached) => {
  const { status, packages, from } = await runNode('adapters/cli/main.ts', command, ...flags)
  expect(status).toBe(expected)
  expect(from('adapters/')).toContain(`adapters/${reached}`)
  expect(packages.includes(CLIENT)).toBe(flags.includes('--config'))
  expect(from('sim/')).toEqual([])
})

test('fleetwright start loads the simulator for a module that imports it', async () => {
  const module = moduleThat('simulates.ts', "import 'fleetwright/sim'; import 'fleetwright/node'")
  const { packages, from } = await runNode(
    'adapters/cli/main.ts',
    'start',
    '--config',
    config,
    '--controller',
    module,
  )
  expect(from('sim/')).toContain('sim/index.ts')
  expect(packages).toContain(CLIENT)
})
