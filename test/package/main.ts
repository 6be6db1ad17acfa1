import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { currentReports, entryPoints, REPORT_FOLDER, ROOT } from './reports.js'

const scratch = mkdtempSync(join(tmpdir(), 'fleetwright-package-'))
const tool = (name: string) => join(ROOT, 'node_modules/.bin', name)

const run = (cwd: string, command: string, ...args: string[]) =>
  new Promise<string>((resolve, reject) =>
    execFile(command, args, { cwd, timeout: 600_000, maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    ),
  )

/** The working tree, uncommitted changes included, so that no build touches the checkout. */
async function copyOfCheckout(name: string) {
  const folder = join(scratch, name)
  const files = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
  for (const file of files.split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file))
  }
  return folder
}

async function tarball() {
  const folder = await copyOfCheckout('packed')
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'))
  await run(folder, 'npm', 'pack')
  const file = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz'))!,
  )
  await run(folder, tool('publint'), 'run', file, '--strict')
  return file
}

async function gitUrl() {
  const folder = await copyOfCheckout('repository')
  await run(folder, 'git', 'init', '--quiet')
  await run(folder, 'git', 'add', '.')
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']
  await run(folder, 'git', ...identity, 'commit', '--quiet', '--no-gpg-sign', '--message', 'Copy')
  return `git+${pathToFileURL(folder).href}`
}

const CONSUMER = `${entryPoints.map(({ name }, index) => `import * as entry${index} from '${name}'`).join('\n')}
import { simulate } from 'fleetwright/sim'

for (const entry of [${entryPoints.map((_, index) => `entry${index}`).join(', ')}]) {
  if (Object.keys(entry).length === 0) throw new Error('an entry point exports nothing')
}
// @ts-expect-error This would compile if the types had decayed to any.
export const wrong = () => simulate().wait(5)
console.log(simulate().get({ apiVersion: 'v1', kind: 'Namespace', name: 'default' })?.metadata.name)
`

const STRICT = {
  compilerOptions: {
    module: 'NodeNext',
    target: 'ES2023',
    strict: true,
    exactOptionalPropertyTypes: true,
    noUncheckedIndexedAccess: true,
    skipLibCheck: false,
    skipDefaultLibCheck: true,
    types: [],
  },
  files: ['consumer.ts'],
}

async function installAndUse(name: string, source: string) {
  const folder = join(scratch, name)
  mkdirSync(folder)
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }))
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(STRICT))
  writeFileSync(join(folder, 'consumer.ts'), CONSUMER)
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source)
  const demo = await run(folder, 'npm', 'exec', '--no', '--', 'fleetwright', 'run', '--json')
  assert.equal(JSON.parse(demo).passed, true)
  assert.equal(JSON.parse(demo).scenarios.length, 1)
  await run(folder, tool('tsc'))
  assert.equal(await run(folder, process.execPath, 'consumer.js'), 'default\n')
  return folder
}

/** The project is moved, and what made it is deleted, before its first install. */
async function initFrom(installed: string) {
  await run(installed, 'npm', 'exec', '--no', '--', 'fleetwright', 'init', 'My Operator')
  const project = join(scratch, 'moved')
  renameSync(join(installed, 'My Operator'), project)
  rmSync(installed, { recursive: true })
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund')
  assert.ok(existsSync(join(project, 'node_modules/fleetwright/docs/guide.md')))
  assert.match(await run(project, 'npm', 'test'), /2 passed.*Passed: 5 steps/s)
  assert.match(await run(project, 'npm', 'run', 'fuzz', '--', '--runs', '50'), /Played 50 histories/)
  await run(project, 'npm', 'run', 'lint')

  const backups = 'docs/examples/operator/src/backups'
  cpSync(join(project, 'node_modules/fleetwright', backups), join(project, 'src/backups'), {
    recursive: true,
  })
  await run(project, 'npm', 'run', 'typecheck')
  const controller = join(project, 'src/controller.ts')
  writeFileSync(
    controller,
    readFileSync(controller, 'utf8').replace('yield* ensurePassword', 'ensurePassword'),
  )
  await assert.rejects(run(project, 'npm', 'run', 'lint'), /ensurePassword gives a program.*1 problem/s)
}

describe('the package', { concurrency: true }, () => {
  after(() => rmSync(scratch, { recursive: true, force: true }))

  test('works from a git URL', async () => installAndUse('from git', await gitUrl()))
  test('passes publint and works from npm pack, and so does the project that it starts', async () =>
    initFrom(await installAndUse('from pack', await tarball())))
  test('has the API of the checked-in report', () => {
    const reports = currentReports()
    assert.deepEqual(readdirSync(REPORT_FOLDER).sort(), [...reports.keys()].sort())
    for (const [file, text] of reports) {
      const message = `${file} differs: run "npm run api:report", and read the diff for breaking changes`
      assert.ok(readFileSync(join(REPORT_FOLDER, file), 'utf8') === text, message)
    }
  })
})
