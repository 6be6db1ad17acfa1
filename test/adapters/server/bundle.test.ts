import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import * as library from '../../../core/index.js'
import { builtPackage } from '../../built-package.js'

const CLIENT = `
  import { createRequire } from 'node:module'
  import { serveBareCluster } from './adapters/server/bare-fleet.js'
  const { url, close } = await serveBareCluster(1, 0, console.error)
  const isLoaded = (part) => Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes(part))
  const isRe2Loaded = () => isLoaded('re2js')
  const post = async (path, body, type = 'json') =>
    (await fetch(url + path, { method: 'POST', body, headers: { 'content-type': 'application/' + type } })).status
  const seen = { re2AtStart: isRe2Loaded(), celAtStart: isLoaded('expression.js') }
  seen.definition = await post('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', \`
    metadata: { name: codes.example.com }
    spec:
      group: example.com
      scope: Cluster
      names: { kind: Code, plural: codes }
      versions:
        - { name: v1, served: true, storage: true, schema: { openAPIV3Schema:
            { type: object, properties: { text: { type: string, pattern: '^a+$',
              x-kubernetes-validations: [{ rule: self.size() < 3 }] } } } } }\`, 'yaml')
  for (const text of ['aa', 'bb', 'aaa']) {
    const code = { apiVersion: 'example.com/v1', kind: 'Code', metadata: { name: text }, text }
    seen[text] = await post('/apis/example.com/v1/codes', JSON.stringify(code))
  }
  const service = { metadata: { name: 'web' }, spec: { clusterIP: '10.96.0.7', ports: [{ port: 80 }] } }
  seen.service = await post('/api/v1/namespaces/default/services', JSON.stringify(service))
  const labels = { 'pod-security.kubernetes.io/enforce': 'baseline' }
  await post('/api/v1/namespaces', JSON.stringify({ metadata: { name: 'safe', labels } }))
  const pod = { metadata: { name: 'a' }, spec: { hostPID: true, containers: [{ name: 'a', image: 'a' }] } }
  seen.pod = await post('/api/v1/namespaces/safe/pods', JSON.stringify(pod))
  seen.brokenYaml = await post('/api/v1/namespaces', '{', 'yaml')
  seen.discovery = (await fetch(url + '/apis/example.com/v1')).status
  console.log(JSON.stringify({ ...seen, re2AtEnd: isRe2Loaded(), celAtEnd: isLoaded('expression.js') }))
  await close()`

test(
  'the bundled bare cluster answers, and loads parts and libraries when it needs them',
  { timeout: 120_000 },
  () => {
    const folder = builtPackage()
    expect(readFileSync(join(folder, 'adapters/server/bare-fleet.js'), 'utf8')).not.toContain('./fleet.js')
    expect(readFileSync(join(folder, 'adapters/server/bare-fleet.js'), 'utf8')).not.toContain(
      'ERROR: <input>',
    )
    writeFileSync(join(folder, 'client.js'), CLIENT)
    const output = execFileSync(process.execPath, [join(folder, 'client.js')], { encoding: 'utf8' })
    expect(JSON.parse(output)).toEqual({
      re2AtStart: false,
      celAtStart: false,
      definition: 201,
      aa: 201,
      bb: 422,
      aaa: 422,
      service: 201,
      pod: 403,
      brokenYaml: 400,
      discovery: 200,
      re2AtEnd: true,
      celAtEnd: true,
    })
  },
)

const LIBRARY_USER = `
  import * as library from './core/index.js'
  import { simulate } from './sim/index.js'
  const absent = { apiVersion: 'v1', kind: 'Secret', namespace: 'default', name: 'none' }
  const seen = { names: Object.keys(library).sort() }
  function* reconcile() {
    seen.failure = (yield* library.attempt(library.patch(absent, {}))).left._tag
  }
  simulate({ controllers: [{ name: 'a', watches: [{ apiVersion: 'v1', kind: 'Namespace' }], reconcile }] })
  console.log(JSON.stringify(seen))`

test("the bundled library has every export, and knows the simulator's failures for its own", () => {
  const folder = builtPackage()
  expect(readFileSync(join(folder, 'core/index.js'), 'utf8').match(/from .*/g)).toEqual([
    "from './bundle.js'",
  ])
  expect(readFileSync(join(folder, 'sim/apiserver/cel/expression.js'), 'utf8')).toContain(
    "from '../bundle.js'",
  )
  writeFileSync(join(folder, 'user.js'), LIBRARY_USER)
  const printed = execFileSync(process.execPath, [join(folder, 'user.js')], { encoding: 'utf8' })
  expect(JSON.parse(printed)).toEqual({ names: Object.keys(library).sort(), failure: 'NotFound' })
})

const SLIPPING_USER = `
  import { simulate } from './sim/index.js'
  function slip() { throw new Error('a slip') }
  const watches = [{ apiVersion: 'v1', kind: 'Namespace' }]
  const options = {
    controller: { controllers: [{ name: 'a', watches, *reconcile() { slip() } }], invariants: ['does-not-throw'] },
    check: { invariants: [{ name: 'a', atRest() { slip() } }] },
  }
  try { simulate(options[process.argv[2]]).settle() } catch ({ message }) { console.log(message) }`

test.each(['controller', 'check'])("the stack of a user's %s holds no frame of the bundles", (part) => {
  const file = join(builtPackage(), `slipping-${part}.js`)
  writeFileSync(file, SLIPPING_USER)
  const printed = execFileSync(process.execPath, [file, part], { encoding: 'utf8' })
  expect(printed).toMatch(/a slip\n +at slip .*slipping-/)
  expect(printed).not.toContain('bundle.js')
})
