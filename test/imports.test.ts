import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, test } from 'vitest'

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

async function runNode(...args: string[]) {
  const LOADED = join(mkdtempSync(join(scratch, 'run-')), 'loaded')
  const options = { cwd: root, env: { ...process.env, LOADED } }
  const status = await new Promise((resolve) =>
    execFile(process.execPath, ['--import=tsx', `--import=${recorder}`, ...args], options).on(
      'close',
      resolve,
    ),
  )
  const paths = readFileSync(LOADED, 'utf8').replaceAll('\\', '/')
  const names = [...paths.matchAll(/.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/g)].map(([, name]) => name)
  return { status, packages: [...new Set(names)] }
}

test('importing fleetwright loads neither YAML, fast-check nor the Kubernetes client', async () => {
  const { status, packages } = await runNode('core/index.ts')
  expect(status).toBe(0)
  expect(packages).toContain('io-ts')
  for (const name of ['yaml', 'fast-check', CLIENT]) expect(packages).not.toContain(name)
})

test('fleetwright run does not load the Kubernetes client', async () => {
  const { status, packages } = await runNode('adapters/cli/main.ts', 'run')
  expect(status).toBe(0)
  expect(packages).toContain('yaml')
  expect(packages).not.toContain(CLIENT)
})

test('fleetwright run loads the client once it has a kubeconfig to read', async () => {
  const kubeconfig = join(scratch, 'kubeconfig')
  writeFileSync(kubeconfig, '{"apiVersion":"v1","kind":"Config","clusters":[],"users":[],"contexts":[]}')
  const { status, packages } = await runNode('adapters/cli/main.ts', 'run', '--kubeconfig', kubeconfig)
  expect(status).toBe(2)
  expect(packages).toContain(CLIENT)
})
