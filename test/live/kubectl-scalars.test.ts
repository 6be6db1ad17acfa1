import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { findProgram } from './servers/programs.js'

const fixture = (name: string) =>
  readFileSync(new URL(`../sim/scenario/format/fixtures/${name}`, import.meta.url), 'utf8')

test('the real kubectl still reads scalars, keys and merges as recorded', () => {
  const printed = execFileSync(
    findProgram('kubectl'),
    ['patch', '--local', '-f', '-', '--type', 'merge', '-p', '{}', '-o', 'json'],
    { input: fixture('scalars.yaml.txt'), encoding: 'utf8' },
  )
  expect(JSON.parse(printed)).toEqual(JSON.parse(fixture('scalars.kubectl.json')))
})
