import { execFileSync, spawnSync } from 'node:child_process'
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { assetsFolder } from '../../../adapters/envtest/assets.js'
import { scratchFolder } from '../kubernetes/mock-server.js'

const scratch = () => realpathSync(scratchFolder())
const unwarned = (cache, entry = '/main.js') => assetsFolder(cache, entry, (line) => expect.unreachable(line))

test('the folder is private and stable, and a second call leaves its scripts alone', () => {
  const cache = join(scratch(), 'new', 'cache')
  const folder = unwarned(cache)
  const { ino } = statSync(join(folder, 'etcd'))
  expect(statSync(folder).mode & 0o777).toBe(0o700)
  expect(unwarned(cache)).toBe(folder)
  expect(statSync(join(folder, 'etcd')).ino).toBe(ino)
  expect(unwarned(cache, '/other/main.js')).not.toBe(folder)
})

test('a script that was changed, or swapped for a link, is replaced and not written through', () => {
  const cache = scratch()
  const folder = unwarned(cache)
  const [script, other] = [join(folder, 'etcd'), join(cache, 'other')]
  const text = readFileSync(script, 'utf8')
  writeFileSync(other, 'mine')
  for (const spoil of [
    () => writeFileSync(script, 'changed'),
    () => execFileSync('ln', ['-sf', other, script]),
  ]) {
    spoil()
    unwarned(cache)
    expect([readFileSync(script, 'utf8'), readFileSync(other, 'utf8')]).toEqual([text, 'mine'])
  }
})

test.each([
  ['others can write to', (cache) => chmodSync(cache, 0o777), 'other users can write'],
  ['leads elsewhere', (cache) => symlinkSync(scratch(), join(cache, 'fleetwright')), 'is a link'],
])('a cache that %s is not used', (_, spoil, cause) => {
  const [cache, temporary, warn] = [scratch(), scratch(), vi.fn()]
  spoil(cache)
  vi.stubEnv('TMPDIR', temporary)
  onTestFinished(() => vi.unstubAllEnvs())
  const folder = assetsFolder(cache, '/main.js', warn)
  expect(readdirSync(temporary).map((name) => join(temporary, name))).toEqual([folder])
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(cause))
})

test('paths and arguments stay text, and no PATH is needed', () => {
  const odd = join(scratch(), `a b'c"d$(false)\`e\\`)
  mkdirSync(odd)
  const entry = join(odd, 'main.js')
  writeFileSync(entry, 'console.log(JSON.stringify(process.argv.slice(2)))')
  const printed = execFileSync(join(unwarned(odd, entry), 'etcd'), ['--a=b c', '*'], { env: { PATH: '' } })
  expect(JSON.parse(printed)).toEqual(['etcd', String(process.pid), '--a=b c', '*'])
})

test('kubectl is the first on the PATH that is no stand-in', () => {
  const [folder, other, real] = [unwarned(scratch()), unwarned(scratch()), scratch()]
  writeFileSync(join(real, 'kubectl'), '#!/bin/sh\necho "real $1"\n', { mode: 0o755 })
  const run = (...path) =>
    spawnSync(join(folder, 'kubectl'), ['a  b'], { env: { PATH: path.join(':') }, encoding: 'utf8' })
  expect(run(folder, other, real).stdout).toBe('real a  b\n')
  expect(run(folder, other)).toMatchObject({
    status: 127,
    stderr: expect.stringContaining('none on the PATH'),
  })
})
