import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
import { illegalLabelsOf } from '../../../adapters/operator/config-labels.js'
import { checkConfig } from '../../../adapters/operator/config.js'
import { scratchFolder } from '../kubernetes/mock-server.js'
import { HEAD, servedFleet } from './served-fleet.js'

const configOf = (members, rest = {}) =>
  checkConfig({ version: 1, hub: { context: 'hub' }, members, ...rest }, '/').right
const east = (labels) => ({ context: 'east', labels })
const found = (...configs) => illegalLabelsOf(...configs).map(({ message }) => message)

test.each([
  [{ env: 'prod\u00a0' }, 'the value "prod\\u00a0" of the label "env" is illegal: it has "\\u00a0"'],
  [{ env: 'pr\u043ed' }, '"pr\\u043ed"'],
  [{ env: 'prod\n' }, 'it has "\\n"'],
  [{ env: 'x'.repeat(64) }, 'it has 64 characters'],
  [{ env: '-prod' }, 'must start and end with a letter or digit'],
  [{ '\u200benv': 'prod' }, 'the label key "\\u200benv" is illegal'],
  [{ 'Example.com/env': 'prod' }, 'its prefix must be'],
  [{ '/env': 'prod' }, 'its prefix must be'],
  [{ 'a/b/c': 'prod' }, 'it has "/"'],
  [{ '': 'prod' }, 'the label key ""'],
])('%j is named', (labels, message) => {
  expect(found(configOf([east(labels)]))).toEqual([expect.stringContaining(message)])
})

test('legal labels pass', () => {
  expect(found(configOf([east({ 'example.com/A_b.c': '', env: 'X'.repeat(63) })]))).toEqual([])
})

test.each([
  ['another label is added', [east({ env: 'a b', 'c d': 'x', more: 'y' })], 0],
  ['the member is renamed', [{ ...east({ env: 'a b' }), name: 'new' }], 0],
  ['the member has another context', [{ name: 'east', context: 'new', labels: { env: 'a b' } }], 0],
  ['an illegal key gets another value', [east({ 'c d': 'y' })], 0],
  ['an illegal value becomes another', [east({ env: 'a  b' })], 1],
  ['it moves to another key', [east({ zone: 'a b' })], 1],
  ['it is copied to another member', [{ context: 'west', labels: { env: 'a b' } }], 1],
])('an edit in which %s', (_, members, count) => {
  expect(found(configOf(members), configOf([east({ env: 'a b', 'c d': 'x' })]))).toHaveLength(count)
})

async function cli(folder, text, ...argv) {
  writeFileSync(join(folder, 'f.yaml'), text)
  let err = ''
  const io = {
    workingFolder: folder,
    env: {},
    isTerminal: false,
    out: () => {},
    err: (more) => (err += more),
  }
  const status = await main([...argv, 'f.yaml'], io)
  const warnings = err.matchAll(/^warning: f.yaml:(\d+):\d+: (\S+): .*\\u00a0/gm)
  return [status, ...Array.from(warnings, ([, line, path]) => `${line} ${path}`)]
}

const ROUTING = `routing:
  home: { name: hub }
  remotes: [{ name: east, kinds: [v1/Pod], labels: { zone: a\u00a0 } }]
  routers: [{ kind: v1/Pod, label: zone, clusterLabel: zone\u00a0 }]
`

test('plan warns and goes on', async () => {
  const fleet = await servedFleet('east')
  await fleet.place()
  const text = `${HEAD}members: [{ context: east, labels: { env: prod\u00a0 } }]\n${ROUTING}`
  expect(await cli(fleet.folder, text, 'plan', '--kubeconfig', 'kubeconfig', '--config')).toEqual([
    0,
    '5 members[0].labels.env',
    '8 routing.remotes[0].labels.zone',
    '9 routing.routers[0].clusterLabel',
  ])
})

test('run warns and goes on', async () => {
  const text = `version: 1
name: odd
clusters: [{ name: hub, labels: { env: hub\u00a0 } }]
steps:
  - join: { name: east, labels: { env: prod\u00a0 } }
  - { cluster: east, relabel: { env: test\u00a0 } }
${ROUTING}`
  expect(await cli(scratchFolder(), text, 'run')).toEqual([
    0,
    '3 clusters[0].labels.env',
    '9 routing.remotes[0].labels.zone',
    '10 routing.routers[0].clusterLabel',
    '5 steps[0].join.labels.env',
    '6 steps[1].relabel.env',
  ])
})
