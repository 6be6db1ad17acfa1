import { conditions, samplesOf, selector } from './sample.js'

const backend = { service: { name: 'web', port: { number: 80 } } }
const routing = (...paths: object[]) => ({ spec: { rules: [{ host: 'example.com', http: { paths } }] } })
const addresses = [{ ip: '192.0.2.2' }, { ip: '192.0.2.1' }]
const ports = [{ port: 80 }]

export const networkingSamples = [
  ...samplesOf('v1', {
    Service: {
      content: { spec: { ports } },
      changes: [{ spec: { selector: { app: 'web' } } }],
      status: { conditions },
    },
    Endpoints: {
      content: { subsets: [{ addresses, ports }] },
      changes: [
        {
          subsets: [
            { addresses, ports },
            { notReadyAddresses: addresses, ports },
          ],
        },
      ],
    },
  }),
  ...samplesOf('discovery.k8s.io/v1', {
    EndpointSlice: {
      content: { addressType: 'IPv4', endpoints: [{ addresses: ['192.0.2.1'] }], ports },
      changes: [{ ports: [{ port: 81 }] }, { addressType: 'IPv6', endpoints: [] }],
      variants: [
        { endpoints: [{ addresses: ['192.0.2.1'], deprecatedTopology: { rack: 'a' } }] },
        { endpoints: null, ports: null },
      ],
    },
  }),
  ...samplesOf('networking.k8s.io/v1', {
    Ingress: {
      content: routing({ path: '/', pathType: 'Prefix', backend }),
      changes: [{ spec: { ingressClassName: 'edge' } }],
      status: { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } },
      variants: [
        { spec: null },
        routing(),
        routing({ path: '/', backend }),
        routing({ path: 'a', pathType: 'Exact', backend }),
        routing({ path: '/', pathType: 'Regex', backend }),
        routing({ pathType: 'ImplementationSpecific', backend }),
      ],
    },
    IngressClass: {
      content: { spec: { controller: 'example.com/edge', parameters: { kind: 'Settings', name: 'a' } } },
      changes: [{ spec: { parameters: { name: 'b' } } }, { spec: { controller: 'example.com/other' } }],
    },
    NetworkPolicy: {
      content: { spec: { podSelector: selector, ingress: [{ ports, from: [{ podSelector: {} }] }] } },
      changes: [{ spec: { egress: [{ ports }], policyTypes: null } }],
      variants: [{ spec: null }, { spec: { egress: [] } }],
    },
    IPAddress: {
      name: '192.0.2.7',
      content: { spec: { parentRef: { group: 'example.com', resource: 'gateways', name: 'a' } } },
      changes: [{ spec: { parentRef: { name: 'b' } } }],
    },
    ServiceCIDR: {
      content: { spec: { cidrs: ['192.0.2.0/28'] } },
      changes: [
        { spec: { cidrs: ['192.0.2.16/28'] } },
        { spec: { cidrs: ['192.0.2.0/28', '2001:db8::/112'] } },
      ],
      status: { conditions },
    },
  }),
]
