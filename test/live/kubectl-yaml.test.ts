import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import fc from 'fast-check'
import * as E from 'fp-ts/lib/Either.js'
import { expect, onTestFinished, test } from 'vitest'
import { parseManifests } from '../../core/documents/manifests.js'
import { variation } from '../core/documents/variations.js'
import { findProgram } from './servers/programs.js'

const COUNT = Number(process.env.YAML_VARIATIONS ?? 4000)

/** By its number, the first object of each file that kubectl reads. */
function readByKubectl(texts: readonly string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-yaml-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [index, text] of texts.entries()) writeFileSync(join(folder, `${index}.yaml`), text)
  const { stdout, stderr } = spawnSync(
    findProgram('kubectl'),
    ['patch', '--local', '-f', folder, '--type', 'merge', '-p', '{}', '-o', 'json'],
    { encoding: 'utf8', maxBuffer: 2 ** 30 },
  )
  const refused = new Set(Array.from(stderr.matchAll(/(\d+)\.yaml/g), ([, index]) => index))
  const objects = stdout.split(/(?<=^\})\n(?=\{)/m).map((printed) => JSON.parse(printed))
  return objects.filter(({ metadata }) => !refused.has(metadata.name))
}

test('generated YAML that kubectl reads is read as kubectl reads it', () => {
  const texts = [...new Set(fc.sample(variation, COUNT))].map(
    (fields, index) => `apiVersion: a/v1\nkind: A\nmetadata: { name: '${index}' }\n${fields}`,
  )
  const objects = readByKubectl(texts)
  const disagreements = objects.flatMap((object) => {
    const text = texts[Number(object.metadata.name)]
    const read = parseManifests({ file: 'm.yaml', text })
    const ours = E.isRight(read) ? read.right : read.left.problems
    return isDeepStrictEqual(ours, [object]) ? [] : JSON.stringify({ text, object, ours })
  })
  expect(objects.length).toBeGreaterThan(texts.length / 10)
  expect(disagreements.sort((left, right) => left.length - right.length).slice(0, 40)).toEqual([])
})
