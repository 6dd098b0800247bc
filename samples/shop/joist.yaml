datasets:
  customers:
    input: data/customers
    unique: [id, email]
    min-rows: 3
  products:
    input: data/products
    unique: [sku]
    assert:
      - price > 0
  orders:
    input: data/orders
    schema: contracts/orders.yaml
    unique: [id]
    references:
      - customer_id=customers.id
      - items[].sku=products.sku
    assert:
      - total >= 0
