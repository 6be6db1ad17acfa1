import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { crdOf, defineResource, owns } from 'fleetwright'
import { serve } from 'fleetwright/node'
import { simulate } from 'fleetwright/sim'
import { afterAll, describe, expect, it, onTestFinished } from 'vitest'
import { parse, parseAllDocuments } from 'yaml'
import { main } from '../../../adapters/cli/program.js'
import { ownMemberManifests } from '../../../adapters/install/own-controllers.js'
import { Database } from '../../../docs/examples/operator/src/database.js'
import { kindRows } from '../../../sim/apiserver/schema/kinds.generated.js'
import { eventually, servedFleet } from '../operator/served-fleet.js'

const scratch = mkdtempSync(join(tmpdir(), 'fleetwright-own-'))
afterAll(() => rmSync(scratch, { recursive: true }))

async function manifests(workingFolder, ...flags) {
  let [out, err] = ['', '']
  const io = { workingFolder, env: {}, isTerminal: false, out: (x) => (out += x), err: (x) => (err += x) }
  const status = await main(['manifests', ...flags], io)
  const objects = parseAllDocuments(out).map((each) => each.toJS())
  return { status, err, objects, named: (kind) => objects.find((each) => each.kind === kind) }
}

function ofModule(name, text, ...flags) {
  writeFileSync(join(scratch, name), `import { defineResource } from 'fleetwright'\n${text}`)
  return manifests(scratch, '--controller', join(scratch, name), ...flags)
}

const writable = ({ rules }) =>
  rules.flatMap(({ apiGroups, resources, verbs }) =>
    verbs.includes('delete') ? resources.map((each) => `${apiGroups}/${each}`) : [],
  )

describe('manifests --controller', () => {
  const example = (...flags) => manifests('docs/examples/operator', '--controller', './src/main.ts', ...flags)

  it('installs the controller and its resource, and nothing of placements', async () => {
    const { objects, named } = await example('--image', 'team/db:1')
    expect(objects[0]).toEqual(crdOf(Database))
    expect(JSON.stringify(objects)).not.toMatch(/placement|fleetwright-system/i)
    expect(writable(named('ClusterRole'))).toEqual([
      'db.example.com/databases',
      '/secrets',
      'apps/statefulsets',
    ])
    const [container] = named('Deployment').spec.template.spec.containers
    expect([container.image, ...container.args.slice(-2)]).toEqual([
      'team/db:1',
      '--controller',
      'src/main.ts',
    ])
    expect(parse(named('ConfigMap').data['fleet.yaml'])).toMatchObject({
      controllers: ['databases'],
      lease: { namespace: 'databases-system', name: named('Role').rules[1].resourceNames[0] },
    })
    expect((await example('--crds')).objects).toEqual([crdOf(Database)])
  })

  it('grants what is used or named too, and gives a member the CRDs that it needs', async () => {
    const text = `const kind = (kind, plural) => defineResource({ apiVersion: 'a.example/v1', kind, plural })
      const uses = [{ ...kind('Mouse', 'mice'), clusters: 'members' }]
      export const controllers = [{ name: 'My "Zoo"', watches: [kind('Cat')], uses, *reconcile() {} }]`
    const hub = await ofModule('zoo.ts', text, '--resources', 'jobs.batch')
    expect(writable(hub.named('ClusterRole'))).toEqual(['a.example/cats', 'a.example/mice', 'batch/jobs'])
    expect(hub.named('Deployment').metadata).toMatchObject({
      name: 'my-zoo-controller',
      namespace: 'my-zoo-system',
    })
    expect(hub.named('Deployment').spec.template.spec.containers[0].args.at(-1)).toBe('zoo.ts')
    expect(parse(hub.named('ConfigMap').data['fleet.yaml']).controllers).toEqual(['My "Zoo"'])
    const member = await ofModule('zoo.ts', text, '--member')
    expect(member.objects.map(({ metadata }) => metadata.name).slice(0, 3)).toEqual([
      'mice.a.example',
      'my-zoo-system',
      'my-zoo-controller-member',
    ])
  })

  it('names every built-in kind as a real server does', () => {
    const granted = kindRows.map(({ apiVersion, kind }) => {
      const controllers = [{ name: 'a', watches: [{ apiVersion, kind }] }]
      return ownMemberManifests({ namespace: 'a', controllers, others: [] })[2].rules[0].resources[0]
    })
    expect(granted).toEqual(kindRows.map(({ plural }) => plural))
  })

  it.each([
    ['none.ts', 'export const controllers = []', 'must export at least one controller'],
    ['other.ts', 'export const other = 1', 'must export a list named controllers'],
    [
      'twice.ts',
      `const watches = ['v1', 'v2'].map((v) => defineResource({ apiVersion: 'a.example/' + v, kind: 'Cat' }))
       export const controllers = [{ name: 'a', watches, *reconcile() {} }]`,
      'two different resources would both be the CRD cats.a.example',
    ],
  ])('refuses %s', async (name, text, message) => {
    expect(await ofModule(name, text)).toMatchObject({
      status: 2,
      objects: [],
      err: expect.stringContaining(message),
    })
  })
})

describe("a controller's own resources", () => {
  const [Cat, Dog] = ['Cat', 'Dog'].map((kind) => defineResource({ apiVersion: 'a.example/v1', kind }))
  const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }
  const zoo = {
    name: 'zoo',
    watches: [owns({ apiVersion: 'v1', kind: 'Secret' }, Cat)],
    uses: [{ ...Dog, clusters: 'members' }],
    *reconcile() {},
  }

  it('are installed in a simulation where they are needed, also in a member that joins', () => {
    const fleet = simulate({ clusters: ['hub', 'eu'], controllers: [zoo] })
    fleet.join({ name: 'us' })
    const own = (cluster) =>
      fleet
        .list(CRD, { cluster })
        .flatMap(({ spec }) => (spec.group === 'a.example' ? [spec.names.kind] : []))
    expect(['hub', 'eu', 'us'].map(own)).toEqual([['Cat', 'Dog'], ['Dog'], ['Dog']])
  })

  it('are served without a scenario', async () => {
    const served = await serve({ controllers: [zoo] })
    onTestFinished(() => served.close())
    expect((await fetch(`${served.url}/apis/a.example/v1/cats`)).status).toBe(200)
  })

  it('keep start from being ready until the hub has those that it needs there', async () => {
    const fleet = await servedFleet()
    const config = {
      version: 1,
      hub: { context: 'hub' },
      members: [],
      controllers: ['zoo'],
      lease: { namespace: 'default' },
      listen: '127.0.0.1:0',
    }
    const running = await fleet.start({ config, controllers: [zoo] })
    await eventually(() => running.page('/readyz')).toMatch(
      /^503 .*CRDs of Cat; .*manifests --controller MODULE/,
    )
    await fleet.ask('hub', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crdOf(Cat))
    await eventually(() => running.page('/readyz')).toBe('200 leader')
  })
})
