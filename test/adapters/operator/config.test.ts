import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { renderError } from 'fleetwright'
import * as E from 'fp-ts/lib/Either.js'
import { afterAll, expect, it } from 'vitest'
import { loadConfig, parseConfig } from '../../../adapters/operator/config.js'
import { accessesOf } from '../../../adapters/operator/connect.js'
import { kubeconfigOf } from '../../../adapters/server/kubeconfig.js'

const folder = mkdtempSync(join(tmpdir(), 'fleetwright-config-'))
afterAll(() => rmSync(folder, { recursive: true }))

const parse = (text: string) => parseConfig({ file: 'f.yaml', text }, folder, ['placement'])
const valid = 'version: 1\nhub: { context: hub }\nmembers: []\n'

it('fills in the defaults of the documented example', () => {
  expect(E.toUnion(loadConfig('docs/examples/fleet.yaml'))).toMatchObject({
    hub: { name: 'hub', context: 'hub' },
    members: [{ name: 'east' }, { name: 'lab', context: 'west', labels: { env: 'test' } }],
    lease: { namespace: 'fleetwright-system', name: 'fleetwright' },
    listen: { host: '127.0.0.1', port: 9464 },
  })
})

const problemsOf = (text: string) => E.match(renderError, () => 'accepted')(parse(text))

it('reports all problems together, in the order of the file', () => {
  const text = `version: 1
hub: { context: a }
members:
  - context: a
  - context: b
    lables: {}
  - context: b
  - { context: c, name: b }
controllers: [placment]
listen: ':80'
`
  expect(problemsOf(text).split('\n')).toEqual([
    'f.yaml:4:5: members[0].context: the hub already uses the context "a"',
    expect.stringMatching(/^f.yaml:6:5: .*"labels"/),
    'f.yaml:7:5: members[2].context: member "b" already uses the context "b"',
    'f.yaml:8:19: members[3].name: there is already a cluster "b"',
    expect.stringMatching(/^f.yaml:9:15: .*"placement"/),
    expect.stringMatching(/^f.yaml:10:1: listen: expected an address/),
  ])
})

it.each([
  ['', 'f.yaml:1:1: the file is empty'],
  ['version: 2\nnew: key\n', 'f.yaml:1:1: version: this is a version 2 configuration'],
  ['apiVersion: v1\nkind: Config\n', 'this is a kubeconfig or a manifest'],
  ['version: 1\nhub: { context: hub }\nmembers:\n', 'members: expected a list'],
  ['version: 1\nhub: {}\nmembers: []\n', 'exactly one of context and inCluster'],
  [`${valid}---\n${valid}`, 'one configuration only'],
  [`${valid}limits: { requestTimeout: 0s }\n`, 'must be from 1ms to 1h'],
  [`${valid}routing: { home: { name: hib } }\n`, 'f.yaml:4:20: routing.home.name'],
])('refuses %j', (text, message) => expect(problemsOf(text)).toContain(message))

async function hubServer(text: string, options: object) {
  const config = parse(text)
  if (E.isLeft(config)) throw new Error(renderError(config.left))
  const accesses = await accessesOf(config.right, { workingFolder: folder, ...options })
  return E.isLeft(accesses) ? renderError(accesses.left) : accesses.right.get('hub')?.server
}

it('takes the kubeconfig from the file, the flag, KUBECONFIG or the home folder, in that order', async () => {
  mkdirSync(join(folder, '.kube'))
  for (const name of ['file', 'flag', 'variable', '.kube/config'])
    writeFileSync(join(folder, name), kubeconfigOf([{ name: 'hub', url: `https://servers.invalid/${name}` }]))
  const env = { HOME: folder, KUBECONFIG: ['absent', 'variable'].join(delimiter) }
  expect(await hubServer(`${valid}kubeconfig: file\n`, { env, kubeconfig: 'flag' })).toMatch(/file$/)
  expect(await hubServer(valid, { env, kubeconfig: 'flag' })).toMatch(/flag$/)
  expect(await hubServer(valid, { env })).toMatch(/variable$/)
  expect(await hubServer(valid, { env: { HOME: folder } })).toMatch(/\.kube\/config$/)
  expect(await hubServer(valid, { env: { ...env, KUBECONFIG: 'absent' } })).toContain('there is no such file')
})

it('refuses a context that is missing, and two that lead to one server', async () => {
  const clusters = ['hub', 'alias'].map((name) => ({ name, url: 'https://servers.invalid' }))
  writeFileSync(join(folder, 'twins'), kubeconfigOf(clusters))
  const text = valid.replace('[]', '[{ context: alias }, { context: gone }]')
  expect(await hubServer(text, { kubeconfig: 'twins' })).toMatch(
    /^f.yaml:3:13: .* same server as cluster "hub"\nf.yaml:3:33: .*unknown context "gone"/,
  )
})
