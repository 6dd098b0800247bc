order-by: __source.lsn
delete-when: __deleted
datasets:
  orders:
    input: changes
    table: shop.orders
    primary-key: id
    step:
      - untag debezium
      - drop items
  items:
    input: changes
    table: shop.order_items
    parent-key: id
    step:
      - untag debezium
      - parse items
      - unnest items as item drop empty
      - select id, item, __deleted, __source
      - lift item
