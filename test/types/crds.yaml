apiVersion: v1
kind: Namespace
metadata: { name: passed-over }
---
resources: [no-object-at-all.yaml]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.com }
spec:
  group: example.com
  names: { kind: Widget, plural: widgets }
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
    - name: v2
      served: false
      storage: false
      schema: { openAPIV3Schema: { type: object } }
    - name: v1
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          description: "Runs at */5. */ export const injected = 1 /* \e[2J \u2028 end*"
          required: [spec]
          properties:
            metadata: { type: object }
            spec:
              type: object
              description: null
              required: [size]
              properties:
                size: { type: integer, description: '@ts-expect-error' }
                "it's \\ \"odd\"\n": { type: string, enum: ["a'b", 'c\', '${d}'] }
                __proto__: { type: boolean }
                2fa: { type: string, nullable: true, description: 'not@internal' }
                port: { x-kubernetes-int-or-string: true, anyOf: [{ type: integer }, { type: string }] }
                modes: { type: array, items: { type: string, enum: [a, b] } }
                grid: { type: array, items: { type: array, items: { type: number } } }
                labels: { type: object, additionalProperties: { type: string } }
                marker: { type: object }
                free: { x-kubernetes-preserve-unknown-fields: true }
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
---
apiVersion: v1
kind: List
items:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinitionList
    items:
      - spec:
          group: one.example.com
          names: { kind: Part }
          versions: &versions [{ name: v1, served: true, schema: { openAPIV3Schema: { type: object } } }]
      - spec: { group: 2.example.com, names: { kind: Part }, versions: *versions }
      - spec: { group: example.com, names: { kind: Object }, versions: *versions }
      - spec: { group: example.com, names: { kind: class }, versions: *versions }
      - spec: { group: example.com, names: { kind: typed-kind }, versions: *versions }
