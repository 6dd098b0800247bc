type: object
required: [id, placed_at, total, items]
properties:
  id: {type: integer}
  customer_id: {type: [integer, "null"]}
  placed_at: {type: string, format: date-time}
  country: {enum: [NO, SE, DK]}
  total: {x-joist-type: "decimal(10,2)"}
  items:
    type: array
    items:
      type: object
      properties:
        sku: {type: string}
        quantity: {type: integer, minimum: 1}
