import { hash } from 'node:crypto'
import canonicalize from 'canonicalize'
import { stringify } from 'safe-stable-stringify'
import type { KubeObject } from '../../../core/objects/object.js'
import type { Line } from '../line.js'
import { builtCore } from '../package-under-test.js'
import { bestOf, processorMs, rounded } from '../stopwatch.js'

/** It has no status or server metadata, which cleaning would drop and the baselines would pay for. */
function deployment(name: string) {
  const labels = { app: name, tier: 'backend' }
  const probe = { httpGet: { path: '/healthz', port: 8080 }, periodSeconds: 5, initialDelaySeconds: 10 }
  const container = {
    name: 'server',
    image: `registry.example/shop/${name}:1.4.2`,
    ports: [{ name: 'http', containerPort: 8080 }],
    env: ['PORT', 'CART', 'CATALOG', 'PAYMENT'].map((key) => ({ name: key, value: `${key}.${name}:8080` })),
    resources: { requests: { cpu: '100m', memory: '64Mi' }, limits: { cpu: '200m', memory: '128Mi' } },
    readinessProbe: probe,
    livenessProbe: probe,
    securityContext: { readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
  }
  const template = { metadata: { labels }, spec: { serviceAccountName: name, containers: [container] } }
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, namespace: 'shop', labels },
    spec: { replicas: 3, selector: { matchLabels: labels }, template },
  }
}

let made = 0

/** Each trial gets objects of its own, with new content, parsed as they would be from the wire. */
const onUnseen = (work: (objects: KubeObject[]) => unknown) => () => {
  const objects = JSON.parse(JSON.stringify(Array.from({ length: 1000 }, () => deployment(`web-${made++}`))))
  return processorMs(() => work(objects))
}

const line: Line = async () => {
  const { hashResources } = await builtCore()
  const { ours, plain, ...libraries } = await bestOf(15, {
    ours: onUnseen(hashResources),
    plain: onUnseen((objects) => hash('sha256', JSON.stringify(objects))),
    'safe-stable-stringify': onUnseen((objects) => hash('sha256', stringify(objects))),
    canonicalize: onUnseen((objects) => hash('sha256', canonicalize(objects)!)),
  })
  const against = (baseline: string, baselineMs: number) => ({
    work: '`hashResources`, 1,000 new Deployments',
    measured: `${rounded(ours)} ms`,
    baseline: `\`${baseline}\`: ${rounded(baselineMs)} ms`,
    result: `${rounded(ours / baselineMs)} times the time`,
  })
  return [
    { ...against('JSON.stringify', plain), target: 'at most 1.5', met: ours <= 1.5 * plain },
    ...Object.entries(libraries).map(([name, tookMs]) => ({
      ...against(name, tookMs),
      target: 'below 1',
      met: ours < tookMs,
    })),
  ]
}

export default line
