personal: true
