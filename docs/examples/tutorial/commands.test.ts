import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { parse } from 'yaml'
import { builtMain } from '../../../test/built-package.js'

const read = (...path) => readFileSync(join(...path), 'utf8')
const here = import.meta.dirname
const page = read(here, '../../tutorial.md')
const [fuzz, replay, fuzzAgain] = [...page.matchAll(/^npx fleetwright (.*)/gm)].map(([, line]) => line)

function project(controllerFile) {
  const folder = mkdtempSync(join(tmpdir(), 'tutorial-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  cpSync(join(here, controllerFile), join(folder, 'mirror.ts'))
  cpSync(join(here, 'story.yaml'), join(folder, 'story.yaml'))
  return folder
}

async function run(workingFolder, line) {
  let output = ''
  const print = (text) => void (output += text)
  const io = { workingFolder, env: {}, isTerminal: false, out: print, err: print }
  return { status: await builtMain(line.split(' '), io), output }
}

it('finds the bug that the tutorial shows', async () => {
  const folder = project('mirror.ts')
  const { status, output } = await run(folder, `${fuzz} --jobs 1`)
  expect(output).toContain(/```text\n(.*?)```/s.exec(page)[1])
  expect(status).toBe(1)
  const findings = readdirSync(join(folder, 'findings')).map((name) => parse(read(folder, 'findings', name)))
  expect(findings).toEqual([parse(read(here, 'finding.yaml'))])
  expect(await run(folder, replay)).toMatchObject({ status: 1 })
}, 180_000)

it('is fixed by the line that the tutorial shows', async () => {
  const [, before, after] = /```diff\n-(.*)\n\+(.*)\n/.exec(page)
  expect(read(here, 'mirror.ts').replace(before, after)).toBe(read(here, 'fixed/mirror.ts'))
  const folder = project('fixed/mirror.ts')
  cpSync(join(here, 'finding.yaml'), join(folder, 'findings', 'finding.yaml'))
  expect(await run(folder, replay)).toMatchObject({ status: 0 })
  expect(await run(folder, `${fuzzAgain} --jobs 1 --runs 50`)).toMatchObject({ status: 0 })
}, 180_000)
