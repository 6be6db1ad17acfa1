apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: machines.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Machine
    plural: machines
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                zone:
                  type: string
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
