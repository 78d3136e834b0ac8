defaults: {method: get}
